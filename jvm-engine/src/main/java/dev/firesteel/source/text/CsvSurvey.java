package dev.firesteel.source.text;

import dev.firesteel.config.Options;
import dev.firesteel.error.QueryException;
import dev.firesteel.fs.FileStatus;
import dev.firesteel.function.document.CsvSyntax;
import dev.firesteel.function.document.CsvTape;
import dev.firesteel.function.string.Utf8;
import dev.firesteel.metrics.Metrics;
import dev.firesteel.source.Concurrently;
import dev.firesteel.source.FileFormat;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/// The quoting dialect of a CSV file, and splits that begin where its records do.
///
/// Each piece is scanned on the guess that its first line break ends a record. The guess stands only if the piece
/// before it turns out to end there.
record CsvSurvey(CsvSyntax syntax, List<FileFormat.Split> splits) {
    private static final byte[] ESCAPED_QUOTE = {'\\', '"'};

    /// @param strict whether every quote stands where the dialect wants it
    private record Piece(long start, long end, boolean strict, boolean hasEscapedQuote) {}

    static CsvSurvey of(FileStatus file, List<FileFormat.Split> rough, Options options) throws IOException {
        CsvSyntax syntax = CsvSyntax.of(options);
        List<Piece> pieces = scan(file, rough, syntax, options);
        if (!options.has("escape")
                && !pieces.stream().allMatch(Piece::strict)
                && pieces.stream().anyMatch(Piece::hasEscapedQuote)) {
            syntax = syntax.withBackslash();
            pieces = scan(file, rough, syntax, options);
        }
        return new CsvSurvey(
                syntax,
                pieces.stream()
                        .filter(piece -> piece.end > piece.start)
                        .map(piece -> new FileFormat.Split(piece.start, piece.end, piece.end - piece.start))
                        .toList());
    }

    private static List<Piece> scan(FileStatus file, List<FileFormat.Split> rough, CsvSyntax syntax, Options options)
            throws IOException {
        List<Optional<Piece>> guesses = Concurrently.map(rough, split -> {
            try (TextInput input = Lines.of(options).open(file, split, options, new Metrics())) {
                return Optional.of(scan(input, split.start() == 0, split.end(), syntax, options));
            } catch (IOException | QueryException thatOnlyARightStartMayReport) {
                return Optional.empty();
            }
        });
        List<Piece> pieces = new ArrayList<>();
        for (int at = 0; at < rough.size(); at++) {
            long start = at == 0 ? 0 : pieces.getLast().end;
            Optional<Piece> guess = guesses.get(at).filter(piece -> piece.start == start);
            if (guess.isPresent()) {
                pieces.add(guess.get());
                continue;
            }
            try (TextInput input = new TextInput(file, start, rough.get(at).end(), options, new Metrics())) {
                pieces.add(scan(input, at == 0, rough.get(at).end(), syntax, options));
            }
        }
        return pieces;
    }

    private static Piece scan(TextInput input, boolean first, long end, CsvSyntax syntax, Options options)
            throws IOException {
        long start = first ? 0 : input.offset(input.position);
        if (first) CsvHead.read(input, options);
        CsvTape tape = new CsvTape(syntax, options);
        boolean escapes = false;
        while (input.hasMore(end)) {
            tape.reset(input.bytes);
            // Lines without a quote need not be taken apart.
            int stop = (int) Math.min(input.limit, end - input.offset(0));
            int plain = Utf8.firstOf(input.bytes, input.position, stop, syntax.quote(), syntax.quote(), syntax.quote());
            while (plain > input.position && tape.endOfLine(plain - 1, plain) == plain) plain--;
            int next = plain > input.position ? plain : tape.read(plain, input.limit, input.ended);
            if (next < 0) {
                input.fill();
                continue;
            }
            if (plain == input.position)
                escapes = escapes || Utf8.indexOf(input.bytes, plain, next, ESCAPED_QUOTE, 0, 2) >= 0;
            input.position = next;
        }
        // A guess passes over both bytes of CRLF, where a record ends after the first.
        if (input.hasMore(Long.MAX_VALUE) && syntax.lineEnd() == 0 && input.bytes[input.position] == '\n')
            input.position++;
        return new Piece(start, input.offset(input.position), tape.isStrict(), escapes);
    }
}
