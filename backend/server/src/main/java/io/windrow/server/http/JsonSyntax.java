package io.windrow.server.http;

import static io.windrow.engine.error.ErrorCode.INVALID_REQUEST;
import static io.windrow.engine.error.ErrorCode.MALFORMED_REQUEST;
import static io.windrow.engine.error.ErrorCode.TOO_LARGE;

import io.windrow.engine.error.WindrowException;
import io.windrow.server.settings.Limits;
import java.util.Objects;
import java.util.Set;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.StreamReadFeature;
import tools.jackson.core.TokenStreamLocation;
import tools.jackson.databind.json.JsonMapper;

/** Checks that a request body is a single JSON value, that PostgreSQL can store it, and that it fits on the heap. */
public final class JsonSyntax {
    private static final Set<String> LISTS_OF_ROWS = Set.of("indices", "keys", "anchors");
    // Roughly how many bytes of heap a parsed JSON node takes.
    private static final int CONTAINER_BYTES = 128;
    private static final int TOKEN_BYTES = 32;
    private static final long MOST_PARSED_BYTES = Runtime.getRuntime().maxMemory() / 4;

    private JsonSyntax() {}

    public static void check(JsonMapper json, byte[] body, Limits limits) {
        int deepest = limits.nestingDepth();
        long parsedBytes = 0;
        try (JsonParser parser =
                json.reader().with(StreamReadFeature.STRICT_DUPLICATE_DETECTION).createParser(body)) {
            int depth = 0;
            do {
                int items = parser.streamReadContext().getEntryCount();
                JsonToken token = parser.nextToken();
                if (token == null) {
                    throw new WindrowException(MALFORMED_REQUEST, "The request's body is empty. Send a JSON object.");
                }
                depth += token.isStructStart() ? 1 : token.isStructEnd() ? -1 : 0;
                if (depth > deepest) {
                    throw new WindrowException(
                            TOO_LARGE,
                            "The request nests deeper than %d levels. Flatten it, or raise windrow.limits.nesting-depth."
                                    .formatted(deepest));
                }
                checkValue(parser, token);
                parsedBytes += token.isStructStart() ? CONTAINER_BYTES : TOKEN_BYTES;
                if (token == JsonToken.END_ARRAY
                        && depth == 1
                        && LISTS_OF_ROWS.contains(Objects.toString(parser.currentName()))) {
                    limits.checkIndices(parser.currentName(), items);
                }
            } while (depth > 0);
            if (parsedBytes > MOST_PARSED_BYTES) {
                throw new WindrowException(
                        TOO_LARGE,
                        "The request has more values than a quarter of the server's heap can hold. Send fewer, or raise its -Xmx.");
            }
            if (parser.nextToken() != null) {
                throw new WindrowException(
                        MALFORMED_REQUEST, "The request's body goes on after its JSON value. Send one object.");
            }
        } catch (JacksonException e) {
            throw malformed(e);
        }
    }

    private static void checkValue(JsonParser parser, JsonToken token) {
        if (token == JsonToken.VALUE_STRING || token == JsonToken.PROPERTY_NAME) {
            int unstorable = parser.getString()
                    .codePoints()
                    .filter(point -> point == 0 || Character.getType(point) == Character.SURROGATE)
                    .findFirst()
                    .orElse(-1);
            if (unstorable >= 0) {
                throw invalid(
                        parser, "holds the character U+%04X, which is not text. Remove it.".formatted(unstorable));
            }
        } else if (token == JsonToken.VALUE_NUMBER_FLOAT && Double.isInfinite(parser.getDoubleValue())) {
            throw invalid(
                    parser,
                    "is %s, which is beyond a 64-bit float. Use a smaller number.".formatted(parser.getString()));
        }
    }

    private static WindrowException invalid(JsonParser parser, String complaint) {
        String pointer = parser.streamReadContext().pathAsPointer().toString();
        return WindrowException.field(INVALID_REQUEST, pointer, JsonTerms.subject(pointer) + " " + complaint);
    }

    private static WindrowException malformed(JacksonException failure) {
        TokenStreamLocation at = failure.getLocation();
        String where = at == null ? "" : " at line %d, column %d".formatted(at.getLineNr(), at.getColumnNr());
        // The rest of Jackson's message is advice for Java programmers, so it is cut off.
        String reason =
                failure.getOriginalMessage().replaceFirst("(?s)(: enable `| \\(start marker| \\(for |, from `).*", "");
        return new WindrowException(
                MALFORMED_REQUEST, "The request's body is not valid JSON%s: %s.".formatted(where, reason));
    }
}
