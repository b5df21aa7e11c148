"""Run by Alembic. `Database.migrate` hands over a connection already in a transaction."""

from alembic import context

from cutcard.house.storage.schema import metadata

context.configure(
    connection=context.config.attributes["connection"],
    target_metadata=metadata,
    transactional_ddl=True,
)
context.run_migrations()
