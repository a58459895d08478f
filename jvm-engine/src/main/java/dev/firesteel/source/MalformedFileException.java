package dev.firesteel.source;

/// What a decoder throws at bytes that break its format. Whoever knows the file's path adds it; see
/// [FileErrors#unreadable].
public final class MalformedFileException extends RuntimeException {
    private static final long serialVersionUID = 1;

    /// @param reason a clause that can follow "the file is damaged:"
    public MalformedFileException(String reason) {
        super(reason);
    }
}
