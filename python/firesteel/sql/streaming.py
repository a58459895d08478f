"""Firesteel has no streaming. These names can be imported, for annotations, and refuse to be used."""

from firesteel.errors._missing import missing_class

DataStreamReader = missing_class("DataStreamReader", "streaming")
DataStreamWriter = missing_class("DataStreamWriter", "streaming")
StatefulProcessor = missing_class("StatefulProcessor", "streaming")
StreamingQuery = missing_class("StreamingQuery", "streaming")
StreamingQueryListener = missing_class("StreamingQueryListener", "streaming")
StreamingQueryManager = missing_class("StreamingQueryManager", "streaming")
