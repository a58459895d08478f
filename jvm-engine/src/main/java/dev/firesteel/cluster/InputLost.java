package dev.firesteel.cluster;

/// Carries a [Message.Missing] out of a task.
final class InputLost extends RuntimeException {
    private static final long serialVersionUID = 1;

    final transient Message.Missing missing;

    InputLost(Message.Address holder, int file, Throwable cause) {
        super("could not fetch from executor " + holder.id(), cause);
        missing = new Message.Missing(holder, file);
    }
}
