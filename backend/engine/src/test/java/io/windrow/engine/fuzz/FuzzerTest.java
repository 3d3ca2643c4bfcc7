package io.windrow.engine.fuzz;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.windrow.engine.error.ErrorCode;
import io.windrow.engine.error.WindrowException;
import java.util.List;
import org.junit.jupiter.api.Test;

class FuzzerTest {
    @Test
    void rareCrashAmongRefusalsFailsTheRun() {
        assertThatThrownBy(() -> Fuzzer.run(200, fuzzer -> {
                    if (fuzzer.damage(new byte[] {1, 2, 3}).length == 0) {
                        throw new IllegalStateException("planted");
                    }
                    if (fuzzer.oneOf(List.of(true, false))) {
                        throw new WindrowException(ErrorCode.INVALID_DATA, "refused");
                    }
                }))
                .isInstanceOf(AssertionError.class)
                .hasMessageContaining("planted");
    }
}
