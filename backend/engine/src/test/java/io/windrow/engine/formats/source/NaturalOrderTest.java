package io.windrow.engine.formats.source;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.Size;
import net.jqwik.api.constraints.StringLength;
import org.junit.jupiter.api.Test;

class NaturalOrderTest {
    @Test
    void numbersCompareByValueHoweverLong() {
        assertThat(List.of("a/z", "a-1", "a2", "a010", "a10", "a10b", "a99999999999999999999", "b"))
                .isSortedAccordingTo(NaturalOrder::compare);
    }

    @Property(seed = "1", tries = 200)
    void itIsATotalOrder(
            @ForAll @Size(max = 12) List<@Chars({'0', '1', '9', 'a', '/', '-'}) @StringLength(max = 4) String> names) {
        List<String> sorted =
                names.stream().distinct().sorted(NaturalOrder::compare).toList();
        for (int i = 0; i < sorted.size(); i++) {
            for (int j = 0; j < sorted.size(); j++) {
                assertThat(Integer.signum(NaturalOrder.compare(sorted.get(i), sorted.get(j))))
                        .isEqualTo(Integer.compare(i, j));
            }
        }
    }
}
