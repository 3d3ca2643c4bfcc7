package io.windrow.engine.version;

import static io.windrow.engine.table.OtherEngine.row;
import static org.assertj.core.api.Assertions.assertThat;

import io.windrow.engine.error.ErrorCode;
import java.util.List;
import java.util.Map;
import org.apache.paimon.catalog.TableQueryAuthResult;
import org.apache.paimon.data.BinaryString;
import org.apache.paimon.predicate.ConcatTransform;
import org.apache.paimon.predicate.PredicateBuilder;
import org.apache.paimon.schema.SchemaChange;
import org.apache.paimon.types.DataTypes;
import org.apache.paimon.utils.JsonSerdeUtil;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class AccessRulesTest extends VersionTestBase {
    private static final String HIDDEN =
            JsonSerdeUtil.toFlatJson(new ConcatTransform(List.of(BinaryString.fromString("***"))));

    @Override
    protected Map<String, String> catalogOptions() {
        return Map.of("warehouse", folder.resolve("warehouse").toString(), "metastore", "guarded");
    }

    @BeforeEach
    void createTable() throws Exception {
        other.create(
                TABLE,
                keyed().column("site", DataTypes.STRING()).column("operator", DataTypes.STRING()),
                List.of(row(0, 0, "north", "a"), row(1, 0, "south", "b"), row(1, 1, "south", "c")));
        other.alter(TABLE, SchemaChange.setOption("query-auth.enabled", "true"));
    }

    private void allow(String site, Map<String, String> masks) throws Exception {
        String filter = JsonSerdeUtil.toFlatJson(
                new PredicateBuilder(other.table(TABLE).rowType()).equal(2, BinaryString.fromString(site)));
        GuardedCatalog.RULES.set(new TableQueryAuthResult(List.of(filter), masks));
    }

    @Test
    void rowFiltersAndMasksShapeTheSamples() throws Exception {
        allow("south", Map.of("operator", HIDDEN));
        Manifest version = pin("`columns`: [`operator`]");

        assertThat(rows(version).text("episode_index")).isEqualTo("[1, 1]");
        assertThat(rows(version).text("operator")).isEqualTo("[[***], [***]]");
        assertFails(() -> lookup(version, "[{`episode_index`: 0}]"), ErrorCode.NOT_FOUND, "episode_index=0");
        assertThat(pin("`query`: {`where`: `operator = 'b'`}").numSamples()).isZero();
        assertThat(pin("`query`: {`where`: `operator = '***'`}").numSamples()).isEqualTo(2);
    }

    @Test
    void changedRulesAreAChangedSourceAndShareNoCache() throws Exception {
        allow("south", Map.of());
        Manifest unmasked = pin("");
        assertThat(rows(unmasked).text("operator")).isEqualTo("[[b], [c]]");

        allow("south", Map.of("operator", HIDDEN));
        assertThat(rows(pin("")).text("operator")).isEqualTo("[[***], [***]]");
        restartCold();
        assertFails(() -> rows(unmasked), ErrorCode.SOURCE_CHANGED, "masks");
    }

    @Test
    void maskOnAKeyIsRefused() throws Exception {
        allow("south", Map.of("site", HIDDEN));
        assertFails(() -> pin("`group_key`: `site`"), ErrorCode.INVALID_SPEC, "site", "mask");
    }
}
