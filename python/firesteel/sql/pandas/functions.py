"""The makers of functions of columns, which `firesteel.sql.functions` has too."""

from firesteel.sql.functions.user_defined import ArrowUDFType, PandasUDFType, arrow_udf, pandas_udf

__all__ = ["ArrowUDFType", "PandasUDFType", "arrow_udf", "pandas_udf"]
