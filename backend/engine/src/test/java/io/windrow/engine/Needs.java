package io.windrow.engine;

import static org.junit.jupiter.api.Assertions.fail;
import static org.junit.jupiter.api.Assumptions.abort;

import java.util.List;

/** How a JUnit test says that it lacks data or a program. scripts/needs.py and e2e/fixtures.ts do the same. */
public final class Needs {
    private Needs() {}

    /** Skips the test unless {@code present}. Where TESTS_MAY_LACK is set and does not list the name, the test fails. */
    public static void require(boolean present, String name, String fix) {
        if (present) {
            return;
        }
        String allowed = System.getenv("TESTS_MAY_LACK");
        String message = "*** This test lacks %s. %s ***".formatted(name, fix);
        if (allowed != null && !List.of(allowed.split(" ")).contains(name)) {
            fail(message);
        }
        // Surefire counts skipped tests, but does not print why they were skipped.
        System.err.println(message);
        abort(message);
    }
}
