package dev.firesteel.ui.model;

import java.util.List;
import java.util.Optional;

/// What a web server shows: the running application, or those of a folder of logs.
public interface Applications {
    boolean isLive();

    /// The newest first.
    List<AppRecord> list();

    Optional<AppState> find(String id);

    /// Returns false if the job is not running.
    boolean cancel(long job);
}
