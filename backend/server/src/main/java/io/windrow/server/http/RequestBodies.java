package io.windrow.server.http;

import io.windrow.engine.error.ErrorCode;
import io.windrow.engine.error.WindrowException;
import io.windrow.server.settings.Limits;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import org.springframework.web.context.request.RequestAttributes;
import org.springframework.web.context.request.RequestContextHolder;

/** Reads request bodies within the limits on size and memory. */
public final class RequestBodies {
    private static final int SMALL_BYTES = 64 << 10;
    private static final int PATIENCE_SECONDS = 5;
    // A parsed body can take thirty times its size in memory.
    private static final int ROOM_BYTES =
            (int) Math.min(Integer.MAX_VALUE, Runtime.getRuntime().maxMemory() / 64);
    private static final Semaphore ROOM = new Semaphore(ROOM_BYTES, true);
    private static final String HOLDS_ROOM = RequestBodies.class.getName();

    private RequestBodies() {}

    /** Reads a whole body, and refuses one that is too large before reading it if its length is declared. */
    public static byte[] read(InputStream body, long declaredLength, Limits limits) {
        int limit = Math.toIntExact(limits.requestSize().toBytes());
        if (declaredLength <= limit) {
            try {
                byte[] bytes = body.readNBytes(SMALL_BYTES);
                if (bytes.length == SMALL_BYTES) {
                    awaitRoom(declaredLength < 0 ? limit : declaredLength);
                    bytes = new SequenceInputStream(new ByteArrayInputStream(bytes), body).readNBytes(limit + 1);
                }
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

    /**
     * Waits for room in the memory budget that large bodies share until their requests end. A body above the whole
     * budget runs alone.
     */
    private static void awaitRoom(long bytes) {
        RequestAttributes request = RequestContextHolder.getRequestAttributes();
        if (request == null || request.getAttribute(HOLDS_ROOM, RequestAttributes.SCOPE_REQUEST) != null) {
            return;
        }
        int share = (int) Math.min(bytes, ROOM_BYTES);
        try {
            if (ROOM.tryAcquire(share, PATIENCE_SECONDS, TimeUnit.SECONDS)) {
                request.setAttribute(HOLDS_ROOM, true, RequestAttributes.SCOPE_REQUEST);
                request.registerDestructionCallback(
                        HOLDS_ROOM, () -> ROOM.release(share), RequestAttributes.SCOPE_REQUEST);
                return;
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        throw new WindrowException(
                ErrorCode.BUSY,
                "Other large requests hold the server's memory. Try again shortly, or give it a larger heap.");
    }
}
