package io.windrow.server.settings;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.boot.context.properties.source.MapConfigurationPropertySource;

class WindrowSettingsTest {
    private static WindrowSettings bind(Map<String, String> settings) {
        return new Binder(new MapConfigurationPropertySource(settings)).bindOrCreate("windrow", WindrowSettings.class);
    }

    @Test
    void defaultsNeedNoSetting() {
        WindrowSettings settings = bind(Map.of());

        Path home = Path.of(System.getProperty("user.home"), ".windrow");
        assertThat(settings.home()).isEqualTo(home);
        assertThat(settings.importRoots()).containsExactly(Path.of("").toAbsolutePath());
        assertThat(settings.catalog()).isEqualTo(Map.of("warehouse", home + "/warehouse"));
        assertThat(settings.limits().responseSize().toBytes()).isEqualTo(4L << 30);
    }

    @Test
    void catalogOptionsKeepPaimonsSpelling() {
        WindrowSettings settings = bind(Map.of(
                "windrow.catalog.warehouse", "s3://bucket/tables",
                "windrow.catalog.s3.access-key", "a",
                "windrow.catalog.fs.oss.accessKeyId", "b",
                "windrow.catalog.table-default.file.format", "parquet"));

        assertThat(settings.catalog())
                .containsOnlyKeys("warehouse", "s3.access-key", "fs.oss.accessKeyId", "table-default.file.format")
                .containsEntry("warehouse", "s3://bucket/tables");
    }

    @Test
    void importRootsAreSeparatedByCommasAndMayBeNone() {
        assertThat(bind(Map.of("windrow.import-roots", "/a, b")).importRoots())
                .containsExactly(Path.of("/a"), Path.of("b").toAbsolutePath());
        assertThat(bind(Map.of("windrow.import-roots", "")).importRoots()).isEmpty();
    }

    @Test
    void limitOutOfRangeIsRefusedByName() {
        assertThatThrownBy(() -> bind(Map.of("windrow.limits.indices", "0")))
                .rootCause()
                .hasMessageContaining("windrow.limits.indices is 0");
    }
}
