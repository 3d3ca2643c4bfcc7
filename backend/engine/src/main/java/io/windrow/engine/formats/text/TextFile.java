package io.windrow.engine.formats.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.github.luben.zstd.ZstdIOException;
import com.github.luben.zstd.ZstdInputStreamNoFinalizer;
import io.windrow.engine.error.ErrorCode;
import io.windrow.engine.error.WindrowException;
import io.windrow.engine.formats.contract.Option;
import io.windrow.engine.formats.contract.Options;
import io.windrow.engine.formats.contract.WrongGuess;
import io.windrow.engine.formats.files.Listing;
import io.windrow.engine.formats.files.Survey;
import io.windrow.engine.formats.source.Source;
import io.windrow.engine.formats.source.SourceFile;
import io.windrow.engine.value.Wording;
import java.io.BufferedInputStream;
import java.io.BufferedReader;
import java.io.EOFException;
import java.io.FilterInputStream;
import java.io.FilterReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.PushbackReader;
import java.io.Reader;
import java.io.StringReader;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CodingErrorAction;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.LongConsumer;
import java.util.zip.GZIPInputStream;
import java.util.zip.ZipException;
import org.jspecify.annotations.Nullable;

/**
 * A file of text, plain or compressed, in the encoding that it turns out to have. A byte that the encoding lacks is an
 * error, never a replacement character.
 */
public record TextFile(Survey survey, SourceFile file, Charset charset) {
    private static final Charset WINDOWS = Charset.forName("windows-1252");
    private static final int BUFFER_BYTES = 1 << 16;
    private static final Map<String, String> OTHER_FORMATS = Map.of(
            "PK\u0003\u0004", "a zip archive or an Excel workbook",
            "\u00d0\u00cf\u0011\u00e0", "an old Excel workbook",
            "PAR1", "a Parquet file",
            "ARROW1", "an Arrow file",
            "BZh9", "compressed with bzip2");
    /** A frame, or the one to skip that pzstd puts first. */
    private static final List<String> ZSTANDARD_MAGICS = List.of("(\u00b5/\u00fd", "P*M\u0018");
    /** The largest, 2 GiB, as {@code zstd --long=31} writes it. Only a file that asks for it takes that memory. */
    private static final int ZSTANDARD_WINDOW_BITS = 31;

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
        Charset charset = named != null ? named : new TextFile(survey, file, UTF_8).detect();
        survey.detected().putIfAbsent("encoding", charset.name().toLowerCase(Locale.ROOT));
        return new TextFile(survey, file, charset);
    }

    public String name() {
        return file.path();
    }

    private Charset detect() throws IOException {
        try (InputStream in = bytes(count -> survey.progress().checkCancelled())) {
            byte[] start = in.readNBytes(BUFFER_BYTES);
            String head = new String(start, 0, Math.min(start.length, 400), StandardCharsets.ISO_8859_1);
            OTHER_FORMATS.forEach((magic, format) -> {
                if (head.startsWith(magic)) {
                    throw Source.invalid(
                            "'%s' is %s, not text. Save it as CSV or JSON Lines, plain or compressed with gzip or Zstandard."
                                    .formatted(name(), format));
                }
            });
            if (head.startsWith("\u00ff\u00fe\0\0") || head.startsWith("\0\0\u00fe\u00ff")) {
                return Charset.forName("UTF-32");
            }
            if (head.startsWith("\u00ff\u00fe") || head.startsWith("\u00fe\u00ff")) {
                return StandardCharsets.UTF_16;
            }
            if (4 * head.chars().filter(letter -> letter == 0).count() > head.length()) {
                return head.indexOf(0) % 2 == 0 ? StandardCharsets.UTF_16BE : StandardCharsets.UTF_16LE;
            }
            if (isUtf8UpToItsFirstAccent(start, in)) {
                return UTF_8;
            }
        }
        survey.warn(
                "ENCODING_GUESSED",
                "'%s' is not UTF-8, so it is read as Windows-1252. If letters look wrong, set options.encoding."
                        .formatted(name()));
        return WINDOWS;
    }

    /** The first buffer that is not ASCII decides. Without a whole survey, only the start is looked at. */
    private boolean isUtf8UpToItsFirstAccent(byte[] start, InputStream rest) throws IOException {
        for (byte[] buffer = start;
                buffer.length > 0;
                buffer = survey.whole() ? rest.readNBytes(BUFFER_BYTES) : new byte[0]) {
            for (int i = 0; i < buffer.length; i++) {
                if (buffer[i] < 0) {
                    ByteBuffer letter = ByteBuffer.allocate(8)
                            .put(buffer, i, Math.min(4, buffer.length - i))
                            .put(rest.readNBytes(4));
                    CharBuffer decoded = CharBuffer.allocate(8);
                    UTF_8.newDecoder().decode(letter.flip(), decoded, true);
                    return decoded.position() > 0;
                }
            }
        }
        return true;
    }

    private InputStream bytes(LongConsumer bytesRead) throws IOException {
        String head = Listing.head(survey.source(), file);
        boolean isGzipped = head.startsWith("\u001f\u008b");
        InputStream counted = new FilterInputStream(
                Files.newInputStream(survey.source().fetch(name()))) {
            private long count;

            @Override
            public int read(byte[] into, int offset, int length) throws IOException {
                // The last byte comes alone. Otherwise zstd-jni misses that a file ends within a frame, if
                // that frame began in the last buffer.
                long beforeLast = file.bytes() - 1 - count;
                int read = super.read(into, offset, beforeLast > 0 ? (int) Math.min(length, beforeLast) : length);
                count += Math.max(0, read);
                bytesRead.accept(count);
                return read;
            }
        };
        if (!isGzipped && ZSTANDARD_MAGICS.stream().noneMatch(head::startsWith)) {
            return new BufferedInputStream(counted, BUFFER_BYTES);
        }
        try {
            InputStream plain = isGzipped
                    ? new GZIPInputStream(counted, BUFFER_BYTES)
                    : new ZstdInputStreamNoFinalizer(counted).setLongMax(ZSTANDARD_WINDOW_BITS);
            return new FilterInputStream(plain) {
                @Override
                public int read(byte[] into, int offset, int length) throws IOException {
                    try {
                        return super.read(into, offset, length);
                    } catch (EOFException | ZipException | ZstdIOException e) {
                        throw damaged(e);
                    }
                }
            };
        } catch (EOFException | ZipException e) {
            counted.close();
            throw damaged(e);
        }
    }

    private WindrowException damaged(IOException failure) {
        return new WindrowException(
                ErrorCode.INVALID_SOURCE,
                "'%s' is a compressed file that is damaged or cut short. Copy it again.".formatted(name()),
                failure);
    }

    /** The text without a byte-order mark, and then an ending. */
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

    /** Has a reader report a survey's progress. */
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
