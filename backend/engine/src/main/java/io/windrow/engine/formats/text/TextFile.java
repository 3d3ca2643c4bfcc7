package io.windrow.engine.formats.text;

import com.ibm.icu.text.CharsetDetector;
import com.ibm.icu.text.CharsetMatch;
import io.windrow.engine.error.WindrowException;
import io.windrow.engine.formats.contract.Option;
import io.windrow.engine.formats.contract.Options;
import io.windrow.engine.formats.contract.WrongGuess;
import io.windrow.engine.formats.files.Survey;
import io.windrow.engine.formats.source.Source;
import io.windrow.engine.formats.source.SourceFile;
import io.windrow.engine.value.Wording;
import java.io.BufferedReader;
import java.io.FilterReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.PushbackReader;
import java.io.Reader;
import java.io.StringReader;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CodingErrorAction;
import java.nio.charset.StandardCharsets;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.LongConsumer;
import java.util.stream.Stream;
import org.apache.commons.lang3.ArrayUtils;
import org.jspecify.annotations.Nullable;

/**
 * A file of text, plain or compressed, with its encoding. A byte that is invalid in that encoding is an error, and
 * never becomes a replacement character.
 */
public record TextFile(Survey survey, SourceFile file, Charset charset) {
    private static final int BLOCK_BYTES = 1 << 16;

    /** ICU gives UTF-16 this confidence when nothing speaks for or against it. */
    private static final int NO_EVIDENCE = 10;

    private static final Map<String, String> OTHER_FORMATS = Map.of(
            "PK\u0003\u0004", "a zip archive or an Excel workbook",
            "\u00d0\u00cf\u0011\u00e0", "an old Excel workbook",
            "PAR1", "a Parquet file",
            "ARROW1", "an Arrow file",
            "BZh9", "compressed with bzip2");

    public static final Option ENCODING =
            Option.of("encoding", Option.ValueType.TEXT, "The encoding of text, such as UTF-8 or windows-1252");

    public static @Nullable Charset namedEncoding(Options options) {
        String name = options.get(
                ENCODING,
                String.class,
                given -> given.matches("\\p{Alnum}[\\w-]{0,30}") && Charset.isSupported(given),
                "an encoding such as utf-8, utf-16 or windows-1252");
        return name == null ? null : Charset.forName(name);
    }

    public static TextFile of(Survey survey, SourceFile file) throws IOException {
        Charset named = namedEncoding(survey.options());
        Charset charset = named != null ? named : detect(survey, file);
        survey.detected().putIfAbsent("encoding", charset.name().toLowerCase(Locale.ROOT));
        return new TextFile(survey, file, charset);
    }

    public String name() {
        return file.path();
    }

    /** ICU's guesses of other encodings than Unicode's are ignored, because it takes much valid UTF-8 for Latin-1. */
    private static Charset detect(Survey survey, SourceFile file) throws IOException {
        Optional<CharsetMatch> match = Stream.of(
                        new CharsetDetector().setText(sample(survey, file)).detectAll())
                .filter(found -> found.getName().startsWith("UTF") && found.getConfidence() > NO_EVIDENCE)
                .findFirst();
        String name = match.map(CharsetMatch::getName).orElse("Windows-1252");
        if (!name.equals("UTF-8")
                && !(name.startsWith("UTF-16") && match.orElseThrow().getConfidence() == 100)) {
            survey.warn(
                    "ENCODING_GUESSED",
                    "'%s' is not UTF-8, so it is read as %s. If letters look wrong, set options.encoding."
                            .formatted(file.path(), name));
        }
        return Charset.forName(name);
    }

    /** A block of the file that ends with its first letter outside ASCII. Only a whole survey looks past the first block. */
    private static byte[] sample(Survey survey, SourceFile file) throws IOException {
        try (InputStream in = Decompressed.open(
                survey.source(), file, count -> survey.progress().checkCancelled())) {
            byte[] start = in.readNBytes(BLOCK_BYTES);
            refuseOtherFormats(file, new String(start, 0, Math.min(start.length, 8), StandardCharsets.ISO_8859_1));
            // UTF-16 and UTF-32 have zero bytes, and ICU needs more than one letter to recognise them.
            if (ArrayUtils.contains(start, (byte) 0)) {
                return start;
            }
            for (byte[] block = start; block.length > 0; block = in.readNBytes(survey.whole() ? BLOCK_BYTES : 0)) {
                for (int i = 0; i < block.length; i++) {
                    if (block[i] < 0) {
                        // A letter has up to four bytes. A line end shows ICU that one which the file cuts off is
                        // incomplete.
                        return ArrayUtils.subarray(
                                ArrayUtils.add(ArrayUtils.addAll(block, in.readNBytes(3)), (byte) '\n'), 0, i + 4);
                    }
                }
            }
            return start;
        }
    }

    private static void refuseOtherFormats(SourceFile file, String head) {
        OTHER_FORMATS.forEach((magic, format) -> {
            if (head.startsWith(magic)) {
                throw Source.invalid(
                        "'%s' is %s, not text. Save it as CSV or JSON Lines, plain or compressed with gzip or Zstandard."
                                .formatted(file.path(), format));
            }
        });
    }

    private InputStream bytes(LongConsumer bytesRead) throws IOException {
        return Decompressed.open(survey.source(), file, bytesRead);
    }

    /** Reads the text without its byte-order mark, followed by {@code ending}. */
    public Reader open(LongConsumer bytesRead, String ending) throws IOException {
        PushbackReader text =
                new PushbackReader(new FilterReader(new InputStreamReader(bytes(bytesRead), charset.newDecoder())) {
                    private final Reader end = new StringReader(ending);

                    @Override
                    public int read(char[] into, int offset, int length) throws IOException {
                        try {
                            int read = super.read(into, offset, length);
                            return read >= 0 ? read : end.read(into, offset, length);
                        } catch (CharacterCodingException e) {
                            throw undecodable();
                        }
                    }
                });
        try {
            char[] first = new char[1];
            if (text.read(first) > 0 && first[0] != '\ufeff') {
                text.unread(first);
            }
            return text;
        } catch (IOException | RuntimeException e) {
            text.close();
            throw e;
        }
    }

    /** Reads the file again to find the line, because a decoder does not say where it failed. */
    private RuntimeException undecodable() throws IOException {
        if (!survey.whole()) {
            return new WrongGuess();
        }
        long line = 1;
        char mark = '\uffff';
        CharsetDecoder marking = charset.newDecoder()
                .onMalformedInput(CodingErrorAction.REPLACE)
                .onUnmappableCharacter(CodingErrorAction.REPLACE)
                .replaceWith(String.valueOf(mark));
        try (Reader text = new BufferedReader(new InputStreamReader(bytes(count -> {}), marking))) {
            for (int letter = text.read(); letter >= 0 && letter != mark; letter = text.read()) {
                line += letter == '\n' ? 1 : 0;
            }
        }
        return Options.needed(
                "encoding",
                "Line %d of '%s' has bytes that are not %s. Mend them, or name the file's encoding in options.encoding."
                        .formatted(line, name(), charset));
    }

    /** A listener for {@link #open} that reports the survey's progress and notices a cancel. */
    public LongConsumer surveying() {
        return bytes -> {
            survey.progress().checkCancelled();
            if (survey.whole()) {
                survey.progress().report(bytes, file.bytes(), "bytes");
            }
        };
    }

    public WindrowException badValue(long line, String column, String problemAndFix) {
        return Source.invalid(
                "In line %d of '%s', column '%s' %s".formatted(line, name(), Wording.brief(column), problemAndFix));
    }
}
