package dev.firesteel.api;

/// An object of the API that belongs to one session, under whose settings the SQL text in its arguments is read.
public interface InSession {
    SparkSession sparkSession();
}
