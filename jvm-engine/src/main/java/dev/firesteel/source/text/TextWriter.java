package dev.firesteel.source.text;

import dev.firesteel.config.Options;
import dev.firesteel.function.document.Speller;
import dev.firesteel.source.RowWriter;
import dev.firesteel.vector.Batch;
import dev.firesteel.vector.BytesBuilder;
import dev.firesteel.vector.BytesVector;
import dev.firesteel.vector.StructVector;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import org.apache.commons.io.output.CloseShieldOutputStream;
import org.jspecify.annotations.Nullable;

/// Writes a line for each row.
final class TextWriter implements RowWriter {
    private final OutputStream out;
    private final Speller speller;
    private final byte[] lineEnd;
    private final @Nullable Writer recoding;

    /// @param speller spells a struct of a row's values
    TextWriter(OutputStream file, Options options, Speller speller) throws IOException {
        this.speller = speller;
        out = TextCodec.of(options).encode(CloseShieldOutputStream.wrap(file));
        lineEnd = options.text("lineSep", "\n").getBytes(StandardCharsets.UTF_8);
        Charset charset = TextInput.charset(options);
        recoding = charset.equals(StandardCharsets.UTF_8) ? null : new OutputStreamWriter(out, charset.newEncoder());
    }

    @Override
    public void write(Batch batch) throws IOException {
        write(speller.bind(new StructVector(batch.flat().columns(), batch.size(), null)), batch.size());
    }

    void write(Speller.Bound rows, int count) throws IOException {
        BytesBuilder lines = new BytesBuilder(1);
        for (int row = 0; row < count; row++) {
            rows.write(row, lines);
            lines.write(lineEnd, 0, lineEnd.length);
        }
        lines.endRow();
        BytesVector text = lines.build();
        try {
            if (recoding == null) out.write(text.bytes(), 0, text.length(0));
            else recoding.write(text.getString(0));
        } catch (CharacterCodingException e) {
            throw new IOException("a value has a character that the option `encoding` cannot spell", e);
        }
    }

    @Override
    public void finish() throws IOException {
        (recoding == null ? out : recoding).close();
    }
}
