package io.windrow.engine.spec;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import com.fasterxml.jackson.annotation.JsonProperty;
import io.windrow.engine.error.ErrorCode;
import io.windrow.engine.error.WindrowException;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

public class SpecRecordsTest {
    public enum Side {
        LEFT,
        FAR_RIGHT
    }

    public record Arm(
            String name, @Nullable @Range(min = 1, max = 7) Integer joints) {}

    public record Robot(
            @OneOrMany List<String> tags,
            @Nullable Side side,
            @Nullable List<Arm> arms,
            @Nullable Map<String, JsonNode> fills,
            @Nullable Long serialNumber,
            @Nullable Double mass,
            @JsonProperty("default") @Nullable Boolean isDefault) {}

    private static SpecNode root(String text) {
        return SpecNode.root(JsonMapper.shared().readTree(text.replace('`', '"')));
    }

    private static List<String> faults(SpecNode at) {
        return catchThrowableOfType(WindrowException.class, at::check).errors().stream()
                .map(error -> error.pointer() + ": " + error.detail())
                .toList();
    }

    @Test
    void writtenFormHasTheRecordsOrderAndNoNulls() {
        SpecNode at = root(
                "{`default`: true, `mass`: 2, `serial_number`: `9007199254740993`, `fills`: {`b`: null, `a`: [1]}, `arms`: [{`joints`: null, `name`: `l`}], `side`: `far_right`, `tags`: [`one`]}");
        Robot robot = SpecRecords.read(at, Robot.class);
        at.check();
        assertThat(robot.serialNumber()).isEqualTo(9_007_199_254_740_993L);
        assertThat(SpecRecords.write(robot).toString().replace('"', '`'))
                .isEqualTo(
                        "{`tags`:`one`,`side`:`far_right`,`arms`:[{`name`:`l`}],`fills`:{`b`:null,`a`:[1]},`serial_number`:`9007199254740993`,`mass`:2.0,`default`:true}");
    }

    @Test
    void everyFaultOfShapeIsListedBesideItsField() {
        SpecNode at = root(
                "{`tags`: 5, `side`: `up`, `arms`: [{`joints`: 8}, 3, {`name`: `r`, `joints`: 1.5}], `mass`: `2`}");
        assertThat(SpecRecords.read(at, Robot.class).arms()).hasSize(3);
        assertThat(faults(at))
                .containsExactly(
                        "/spec/tags: tags is 5. Give text.",
                        "/spec/side: side is \"up\". Give one of left, far_right.",
                        "/spec/arms/0/name: arms[0].name is missing. Give text.",
                        "/spec/arms/0/joints: arms[0].joints is 8. Give a whole number from 1 to 7.",
                        "/spec/arms/1: arms[1] is 3. Give an object.",
                        "/spec/arms/2/joints: arms[2].joints is 1.5. Give a whole number from 1 to 7.",
                        "/spec/mass: mass is \"2\". Give a finite number.");
    }

    @Test
    void placeholdersCauseNoSecondFaultButAdviceCanBeMadeMoreExact() {
        SpecNode at = root("{`tags`: [1, `b`], `mass`: []}");
        at.field("tags")
                .forEach(
                        SpecRecords.read(at, Robot.class).tags(),
                        (tag, item) -> item.reject("is '%s', which is unknown.".formatted(tag)));
        at.field("mass").expected("kilograms");
        assertThat(faults(at))
                .containsExactly(
                        "/spec/tags/0: tags[0] is 1. Give text.",
                        "/spec/tags/1: tags[1] is 'b', which is unknown.",
                        "/spec/mass: mass is []. Give kilograms.");
    }

    @Test
    void unknownFieldIsRefusedAtOnceWithTheKnownOnes() {
        WindrowException refusal = catchThrowableOfType(
                WindrowException.class,
                () -> SpecRecords.read(root("{`tags`: [], `arms`: [{`nmae`: `l`}]}"), Robot.class));
        assertThat(refusal.code()).isEqualTo(ErrorCode.UNKNOWN_FIELD);
        assertThat(refusal.detail()).isEqualTo("arms[0].nmae is not a known field. Use name, joints.");
    }
}
