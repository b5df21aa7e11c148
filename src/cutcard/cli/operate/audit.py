"""`cutcard audit`: do the books and the rounds reconcile?"""

import json
from dataclasses import asdict
from typing import TYPE_CHECKING

import typer

from cutcard.cli.operate.database import DatabaseUrl, opened
from cutcard.cli.options import Json
from cutcard.cli.printing import printable
from cutcard.rules.errors import counted

if TYPE_CHECKING:
    from cutcard.house.audit.findings import Findings


def audit(database: DatabaseUrl = None, as_json: Json = False) -> None:
    """Check the books, and replay every round from its seeds. The house can stay open."""
    from cutcard.house import audit as auditing
    from cutcard.house.storage.backups import up_to_date

    with opened(database, migrate=False) as books, up_to_date(books) as current:
        findings = auditing.audit(current)
    print(json.dumps(audit_json(findings)) if as_json else audit_in_words(findings))
    raise typer.Exit(0 if findings.ok else 1)


def audit_json(findings: "Findings") -> dict[str, object]:
    problems = [asdict(each) for each in findings.problems]
    return {"ok": findings.ok, **vars(findings), "problems": problems}


def audit_in_words(findings: "Findings") -> str:
    lines = [f"{each.subject}: {each.detail}" for each in findings.problems]
    total = findings.counts.total()
    if total > len(lines):
        lines.append(f"… and {total - len(lines):,} more of the same kinds")
    if lines:
        lines += ["Amounts are in minor units.", ""]
    lines.append(
        f"Checked {counted(findings.transfers, 'transfer')} in "
        f"{counted(findings.accounts, 'account')}, and replayed "
        f"{counted(findings.rounds, 'round')} ({findings.open_rounds:,} open) from "
        f"{counted(findings.shoes, 'shoe')}."
    )
    if older := findings.older_engine_rounds:
        lines.append(
            f"An older engine played {counted(older, 'round')} in another way than today's would. "
            "Their cards are those of the seeds, and their entries those of the stored events."
        )
    verdict = (
        f"The audit FAILED: {counted(total, 'problem')}." if total else "Everything reconciles."
    )
    return printable("\n".join([*lines, verdict]))
