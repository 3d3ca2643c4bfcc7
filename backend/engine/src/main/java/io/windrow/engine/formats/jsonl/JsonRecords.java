package io.windrow.engine.formats.jsonl;

import io.windrow.engine.error.ErrorCode;
import io.windrow.engine.error.WindrowException;
import io.windrow.engine.formats.contract.WrongGuess;
import io.windrow.engine.formats.source.Source;
import io.windrow.engine.formats.text.TextFile;
import io.windrow.engine.value.Wording;
import java.io.Closeable;
import java.io.IOException;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.StreamReadConstraints;
import tools.jackson.core.StreamReadFeature;
import tools.jackson.core.exc.JacksonIOException;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.core.json.JsonReadFeature;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** A file's objects: one to a line, or in one array. */
final class JsonRecords implements Closeable {
    private static final JsonMapper JSON = JsonMapper.builder(JsonFactory.builder()
                    .streamReadConstraints(StreamReadConstraints.builder()
                            .maxNestingDepth(32)
                            .maxStringLength(1 << 24)
                            .build())
                    .build())
            .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
            .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
            .disable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
            .build();

    private final TextFile file;
    private final JsonParser parser;
    private long line;

    JsonRecords(TextFile file, LongConsumer bytesRead) throws IOException {
        this.file = file;
        this.parser = JSON.createParser(file.open(bytesRead, ""));
    }

    /** Null after the last. */
    @Nullable
    JsonNode next() {
        boolean isInside = false;
        try {
            JsonToken token = parser.nextToken();
            if (token == JsonToken.START_ARRAY && line == 0) {
                token = parser.nextToken();
            }
            if (token == JsonToken.END_ARRAY) {
                token = parser.nextToken();
            }
            line = parser.currentTokenLocation().getLineNr();
            if (token != null && token != JsonToken.START_OBJECT) {
                throw Source.invalid("Line %d of '%s' is not a JSON object. Write each row as {\"column\": value}."
                        .formatted(line, file.name()));
            }
            isInside = true;
            return token == null ? null : parser.<JsonNode>readValueAsTree();
        } catch (JacksonIOException e) {
            throw WindrowException.from(e, "reading '%s'".formatted(file.name()));
        } catch (JacksonException e) {
            if (e.getCause() instanceof WrongGuess || e.getCause() instanceof WindrowException) {
                throw (RuntimeException) e.getCause();
            }
            String column =
                    parser.streamReadContext().pathAsPointer().toString().replaceFirst("^(/\\d+)?/", "");
            throw new WindrowException(
                    ErrorCode.INVALID_SOURCE,
                    "Line %d of '%s' is not valid JSON%s: %s. Mend or remove the line."
                            .formatted(
                                    isInside ? line : parser.currentLocation().getLineNr(),
                                    file.name(),
                                    column.isEmpty() ? "" : " near column '%s'".formatted(Wording.brief(column)),
                                    Wording.brief(e.getOriginalMessage())),
                    e);
        }
    }

    /** Where the last object starts, from 1. */
    long line() {
        return line;
    }

    long charactersRead() {
        return parser.currentLocation().getCharOffset();
    }

    @Override
    public void close() {
        parser.close();
    }
}
