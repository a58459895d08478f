package dev.firesteel.ui.web;

/// Ends a request with a status and a sentence.
final class Refusal extends RuntimeException {
    private static final long serialVersionUID = 1;

    final int status;

    Refusal(int status, String sentence) {
        super(sentence, null, false, false);
        this.status = status;
    }

    static Refusal unknown(String what) {
        return new Refusal(404, "There is no " + what + ".");
    }
}
