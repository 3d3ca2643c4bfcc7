package io.windrow.engine.windows;

import static io.windrow.engine.table.OtherEngine.row;
import static org.assertj.core.api.Assertions.assertThat;

import io.windrow.engine.media.FrameSize;
import io.windrow.engine.media.Pictures;
import io.windrow.engine.version.Manifest;
import io.windrow.engine.version.VersionTestBase;
import java.util.List;
import org.apache.paimon.types.DataTypes;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.node.ObjectNode;

class DepthRulesTest extends VersionTestBase {
    private static final String IMAGES = "`images`: {`depth`: {}}";

    @BeforeEach
    void createDepth() throws Exception {
        byte[] png = Pictures.depth(new float[] {0, 65_535}, new FrameSize(1, 2), false);
        other.create(TABLE, keyed().column("depth", DataTypes.BYTES()), List.of(row(0, 0, png)));
    }

    @Test
    void onlyAVersionThatServesDepthTakesTheNewRules() {
        assertThat(pin(IMAGES).rules()).isEqualTo(3);
        assertThat(pin("`columns`: [`depth`]").rules()).isEqualTo(1);
    }

    @Test
    void versionUnderEarlierRulesStillServesRgb() {
        Manifest version = pin(IMAGES);
        Manifest earlier = Manifest.fromJson(
                ((ObjectNode) json(version.toJson())).put("rules", 1).toString());

        // Arrow gives a uint16 as a char, and a uint8 as a signed byte.
        assertThat(rows(version).text("depth")).isEqualTo("[[%c, %c]]".formatted(0, 65_535));
        restartCold();
        assertThat(rows(earlier).text("depth")).isEqualTo("[[0, 0, 0, -1, -1, -1]]");
    }
}
