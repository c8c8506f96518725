"""What the tables are built from."""

from datetime import UTC, datetime
from typing import Any

from sqlalchemy import (
    BigInteger,
    Column,
    DateTime,
    Dialect,
    ForeignKey,
    Integer,
    Label,
    LargeBinary,
    MetaData,
    Table,
    Text,
    TypeDecorator,
    cast,
)
from sqlalchemy.schema import SchemaItem

metadata = MetaData(
    naming_convention={
        "pk": "pk_%(table_name)s",
        "fk": "fk_%(table_name)s_%(column_0_name)s",
        "ix": "ix_%(table_name)s_%(column_0_N_name)s",
        "uq": "uq_%(table_name)s_%(column_0_N_name)s",
    }
)

# SQLite numbers rows by itself only in a column declared as INTEGER.
Id = BigInteger().with_variant(Integer(), "sqlite")


class Time(TypeDecorator[datetime]):
    """An aware datetime, stored in UTC."""

    impl = DateTime
    cache_ok = True

    def process_bind_param(self, value: datetime | None, dialect: Dialect) -> datetime | None:
        return value and value.astimezone(UTC).replace(tzinfo=None)

    def process_result_value(self, value: datetime | None, dialect: Dialect) -> datetime | None:
        return value and value.replace(tzinfo=UTC)


def as_document(column: Column[Any]) -> Label[Any]:
    """JSON for a decoder, which works on UTF-8: SQLite can hand its bytes over as they are."""
    return cast(column, Text().with_variant(LargeBinary(), "sqlite")).label(column.name)


def numbered(name: str, *columns: SchemaItem) -> Table:
    """A table whose ids are never used twice, so an old link cannot reach a new row."""
    return Table(
        name, metadata, Column("id", Id, primary_key=True), *columns, sqlite_autoincrement=True
    )


def required(name: str, kind: Any, **options: Any) -> Column[Any]:
    return Column(name, kind, nullable=False, **options)


def belongs_to(name: str, table: str, *, nullable: bool = False, **options: Any) -> Column[int]:
    """A reference to the row that this one is erased with."""
    parent = ForeignKey(f"{table}.id", ondelete="CASCADE")
    return Column(name, Id, parent, nullable=nullable, **options)
