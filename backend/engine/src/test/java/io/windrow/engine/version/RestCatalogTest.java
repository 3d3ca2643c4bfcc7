package io.windrow.engine.version;

import static io.windrow.engine.table.OtherEngine.row;
import static org.assertj.core.api.Assertions.assertThat;

import io.windrow.engine.error.ErrorCode;
import io.windrow.engine.formats.ImportRequest;
import io.windrow.engine.formats.Importer;
import io.windrow.engine.formats.source.HubSettings;
import io.windrow.engine.formats.source.ImportRoots;
import io.windrow.engine.formats.source.Sources;
import io.windrow.engine.job.Progress;
import io.windrow.engine.table.StoredRows;
import io.windrow.engine.table.TableInspector;
import io.windrow.engine.table.TableName;
import io.windrow.engine.table.WriteMode;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.apache.paimon.data.BinaryString;
import org.apache.paimon.predicate.ConcatTransform;
import org.apache.paimon.predicate.PredicateBuilder;
import org.apache.paimon.rest.responses.AuthTableQueryResponse;
import org.apache.paimon.schema.SchemaChange;
import org.apache.paimon.types.DataTypes;
import org.apache.paimon.utils.JsonSerdeUtil;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class RestCatalogTest extends VersionTestBase {
    private static final String HIDDEN =
            JsonSerdeUtil.toFlatJson(new ConcatTransform(List.of(BinaryString.fromString("***"))));

    private RestCatalogServer catalog;

    @Override
    protected Map<String, String> catalogOptions() throws IOException {
        catalog = new RestCatalogServer(folder.resolve("warehouse"));
        return catalog.options();
    }

    @AfterEach
    void stopCatalog() throws Exception {
        catalog.close();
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
        catalog.rules = new AuthTableQueryResponse(List.of(filter), masks);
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

    @Test
    void maskOnTheRowIdIsRefused() throws Exception {
        allow("south", Map.of("_ROW_ID", HIDDEN));
        assertFails(() -> pin(""), ErrorCode.INVALID_SPEC, "_ROW_ID", "mask");
    }

    @Test
    void tablesAreCreatedOverwrittenAndCopiedThroughTheCatalog() throws Exception {
        allow("south", Map.of("operator", HIDDEN));
        Importer importer = new Importer(
                warehouse,
                new Sources(new ImportRoots(List.of()), folder, folder, HubSettings.fromEnvironment(Map.of())),
                frames);
        for (WriteMode mode : List.of(WriteMode.CREATE, WriteMode.OVERWRITE, WriteMode.APPEND)) {
            importer.run(
                    new ImportRequest("table://" + TABLE, TableName.parse("copies.t"), null, mode, Map.of()),
                    mode.name(),
                    Progress.NONE);
        }

        assertThat(new TableInspector(warehouse).names())
                .containsExactlyInAnyOrder(TableName.parse(TABLE), TableName.parse("copies.t"));
        assertThat(StoredRows.of(warehouse, TableName.parse("copies.t")))
                .hasSize(4)
                .allMatch(row -> row.contains("south") && row.contains("***"));
    }

    @Test
    void catalogThatRefusesOrFailsIsNamed() {
        Manifest version = pin("");
        restartCold();
        catalog.failure = 403;
        assertFails(() -> rows(version), ErrorCode.FORBIDDEN, "catalog");
        catalog.failure = 500;
        assertFails(() -> rows(version), ErrorCode.UNAVAILABLE, "catalog");
    }
}
