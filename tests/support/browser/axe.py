"""Runs axe-core on a page as it stands."""

from pathlib import Path

_SOURCE = Path(__file__).parents[3] / "node_modules/axe-core/axe.min.js"
_TAGS = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa", "best-practice"]


def violations(page, within="html"):
    # Evaluated, because the page's own policy forbids adding a script to it.
    if not page.evaluate("'axe' in window"):
        page.evaluate(_SOURCE.read_text(encoding="utf-8"))
    return page.evaluate(
        """async ([within, runOnly]) => {
            const ending = document.getAnimations()
                .filter(each => each.effect.getComputedTiming().endTime < Infinity);
            await Promise.allSettled(ending.map(each => each.finished));
            const { violations } = await axe.run(within, { runOnly, resultTypes: ["violations"] });
            return violations.flatMap(({ id, nodes }) => nodes.map(node => `${id}: ${node.html}`));
        }""",
        [within, _TAGS],
    )
