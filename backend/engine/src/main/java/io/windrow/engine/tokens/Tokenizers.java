package io.windrow.engine.tokens;

import static java.nio.charset.StandardCharsets.UTF_8;

import ai.djl.huggingface.tokenizers.HuggingFaceTokenizer;
import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.windrow.engine.error.ErrorCode;
import io.windrow.engine.error.WindrowException;
import io.windrow.engine.kind.SpecFiles;
import io.windrow.engine.value.Wording;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.time.Duration;
import java.util.Arrays;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.apache.paimon.data.BinaryString;

/** Loads Hugging Face tokenizers, and keeps the most recently used ones in memory. */
public final class Tokenizers {
    public static final String BYTES = "bytes";
    private static final Map<String, String> WHOLE_TEXTS = Map.of("truncation", "false", "padding", "false");

    static {
        // The library would otherwise ask a cloud's metadata service where it runs, and report its use.
        System.setProperty("ai.djl.offline", "true");
        System.setProperty("OPT_OUT_TRACKING", "true");
    }

    private final SpecFiles files;
    // Loading a file is what marks it as used, so one that stayed here for ever could expire from the store.
    private final Cache<String, HuggingFaceTokenizer> loaded = Caffeine.newBuilder()
            .maximumSize(8)
            .expireAfterWrite(Duration.ofMinutes(30))
            .build();

    public Tokenizers(SpecFiles files) {
        this.files = files;
    }

    /**
     * Returns the reference that a manifest stores for a spec's tokenizer, after checking that it loads. A tokenizer
     * that is given by its source is first copied into {@link SpecFiles}.
     */
    public String resolve(String given) {
        String reference = given.equals(BYTES) || given.startsWith(SpecFiles.PREFIX)
                ? given
                : files.store(given, "tokenizer.json")
                        .orElseThrow(() -> new WindrowException(
                                ErrorCode.INVALID_SOURCE, "This engine stores no files. Use a server."));
        var unused = of(reference, false);
        return reference;
    }

    public Function<BinaryString, int[]> of(String reference, boolean addsSpecialTokens) {
        if (reference.equals(BYTES)) {
            return text -> {
                byte[] bytes = text.toBytes();
                return IntStream.range(0, bytes.length)
                        .map(i -> Byte.toUnsignedInt(bytes[i]))
                        .toArray();
            };
        }
        return encoder(loaded.get(reference, this::load), addsSpecialTokens);
    }

    /** The text of some tokens, with the special ones spelt out. */
    public String decode(String reference, long[] ids) {
        if (!reference.equals(BYTES)) {
            return loaded.get(reference, this::load).decode(ids, false);
        }
        byte[] bytes = new byte[ids.length];
        for (int i = 0; i < ids.length; i++) {
            // A constant of a concat may be no byte. 0xFF is never valid in UTF-8, so it shows as a replacement mark.
            bytes[i] = (byte) Math.min(ids[i], 0xFF);
        }
        return new String(bytes, UTF_8);
    }

    /** An encoder for the content of a {@code tokenizer.json}. */
    public static Function<BinaryString, int[]> fromJson(byte[] json) {
        return encoder(parse(json), false);
    }

    private static Function<BinaryString, int[]> encoder(HuggingFaceTokenizer tokenizer, boolean addsSpecialTokens) {
        return text -> {
            try {
                return Arrays.stream(tokenizer
                                .encode(text.toString(), addsSpecialTokens, false)
                                .getIds())
                        .mapToInt(Math::toIntExact)
                        .toArray();
            } catch (RuntimeException e) {
                throw new WindrowException(
                        ErrorCode.INVALID_DATA,
                        "The tokenizer cannot encode '%s': %s. Give it a token for unknown text."
                                .formatted(Wording.brief(text), e.getMessage()),
                        e);
            }
        };
    }

    private HuggingFaceTokenizer load(String reference) {
        byte[] json = files.load(reference)
                .orElseThrow(() -> new WindrowException(
                        ErrorCode.INVALID_SOURCE,
                        "This server has no tokenizer %s. Name its tokenizer.json instead."
                                .formatted(Wording.brief(reference))));
        return parse(json);
    }

    private static HuggingFaceTokenizer parse(byte[] json) {
        try {
            return HuggingFaceTokenizer.newInstance(new ByteArrayInputStream(json), WHOLE_TEXTS);
        } catch (IOException | RuntimeException e) {
            throw new WindrowException(
                    ErrorCode.INVALID_SOURCE,
                    "The file is no Hugging Face tokenizer.json (%s). Save one with the tokenizers library."
                            .formatted(Wording.brief(e.getMessage())),
                    e);
        }
    }
}
