package io.windrow.engine.formats.contract;

import io.windrow.engine.value.Wording;
import java.util.Objects;
import org.apache.commons.lang3.exception.ExceptionUtils;

/**
 * A fault in one episode or file. It fails the import, or with {@code on_error} costs only that part. Each caller that
 * knows more of the place adds it with {@link #in}.
 */
public final class Damage extends RuntimeException {
    private static final long serialVersionUID = 1;

    /** The problem is a clause with no full stop, such as "it is cut off". */
    public Damage(String problem) {
        super(problem);
    }

    /** For a failure of a library that was given a file's bytes. */
    public static Damage of(String problem, Exception cause) {
        return new Damage("%s (%s)"
                .formatted(
                        problem,
                        Wording.brief(Objects.requireNonNullElse(
                                ExceptionUtils.getRootCause(cause).getMessage(), "no details"))));
    }

    public Damage in(String place) {
        return new Damage(place + ": " + getMessage());
    }

    /** A size that a file states, as the length of an array. Several are held at once, so each gets a share of the heap. */
    public static int affordable(double bytes, String what) {
        long most = Math.min(1 << 30, Runtime.getRuntime().maxMemory() / 4);
        if (bytes < 0 || bytes > most) {
            throw new Damage("%s claims %.0f MB, and this server reads at most %d MB at once, a quarter of its heap"
                    .formatted(what, Math.abs(bytes) / 1e6, most / 1_000_000));
        }
        return (int) bytes;
    }
}
