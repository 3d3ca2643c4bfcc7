package io.windrow.server.http;

import io.windrow.engine.error.ErrorCode;
import io.windrow.engine.error.WindrowException;
import io.windrow.server.settings.Limits;
import java.io.IOException;
import java.io.InputStream;

public final class RequestBodies {
    private RequestBodies() {}

    /** Reads a whole body, and refuses one that is too large before reading it if its length is declared. */
    public static byte[] read(InputStream body, long declaredLength, Limits limits) {
        int limit = Math.toIntExact(limits.requestSize().toBytes());
        if (declaredLength <= limit) {
            try {
                byte[] bytes = body.readNBytes(limit + 1);
                if (bytes.length <= limit) {
                    return bytes;
                }
            } catch (IOException e) {
                throw new WindrowException(
                        ErrorCode.MALFORMED_REQUEST, "The request's body broke off before its end. Send it again.", e);
            }
        }
        throw new WindrowException(
                ErrorCode.TOO_LARGE,
                "The request's body is larger than %d bytes. Send less, or raise windrow.limits.request-size."
                        .formatted(limit));
    }
}
