package io.windrow.engine.version;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import io.windrow.engine.batch.ArrowRows;
import io.windrow.engine.batch.BatchSource;
import io.windrow.engine.cache.CacheFolder;
import io.windrow.engine.error.ErrorCode;
import io.windrow.engine.error.WindrowException;
import io.windrow.engine.job.Progress;
import io.windrow.engine.media.FrameReader;
import io.windrow.engine.table.OtherEngine;
import io.windrow.engine.table.SnapshotRef;
import io.windrow.engine.table.TableTags;
import io.windrow.engine.table.Warehouse;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.Channels;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.LongStream;
import org.apache.paimon.schema.Schema;
import org.apache.paimon.types.DataTypes;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

/** An engine on a real warehouse that another engine writes to, new for each test. */
public abstract class VersionTestBase {
    protected static final String TABLE = "db.t";
    protected static final EngineSettings SETTINGS = new EngineSettings(64 << 20, 2, 1L << 30, 1000);

    @TempDir
    protected Path folder;

    protected OtherEngine other;
    protected Warehouse warehouse;
    protected FrameReader frames;
    protected Engine engine;
    private int names;

    protected Map<String, String> catalogOptions() throws IOException {
        return Map.of("warehouse", folder.resolve("warehouse").toString());
    }

    @BeforeEach
    void openEngine() throws IOException {
        other = new OtherEngine(folder.resolve("warehouse"));
        warehouse = new Warehouse(catalogOptions());
        frames = new FrameReader(2);
        restartCold();
    }

    @AfterEach
    void closeEngine() throws Exception {
        assertThat(engine.writer().leasedBytes()).isZero();
        assertThat(frames.counters().leasedBytes()).isZero();
        engine.close();
        frames.close();
        warehouse.close();
        other.close();
    }

    protected void restartCold() {
        restart(new CacheFolder(folder.resolve("cache" + names++), 1L << 30), SETTINGS);
    }

    protected void restart(CacheFolder cache, EngineSettings settings) {
        if (engine != null) {
            engine.close();
        }
        engine = new Engine(warehouse, cache, frames, settings, id -> Optional.empty());
    }

    /** JSON in which backticks stand for double quotes. */
    protected static JsonNode json(String text) {
        return JsonMapper.shared().readTree(text.replace('`', '"'));
    }

    /** A schema that starts with the default keys. */
    protected static Schema.Builder keyed() {
        return OtherEngine.withRowIds().column("episode_index", DataTypes.INT()).column("frame_index", DataTypes.INT());
    }

    /** A spec on {@link #TABLE}, unless the fields have a query of their own. */
    protected static JsonNode spec(String fields) {
        ObjectNode spec = (ObjectNode) json("{" + fields + "}");
        spec.withObjectProperty("query").putIfAbsent("table", json("`" + TABLE + "`"));
        return spec;
    }

    protected Manifest pin(String fields) {
        return pin(spec(fields));
    }

    /** Pins as the server does, and passes the manifest through its stored form. */
    protected Manifest pin(JsonNode spec) {
        return pin("windows", spec);
    }

    protected Manifest pin(String kind, JsonNode spec) {
        List<SnapshotRef> held = engine.draft(kind, spec).sources().stream()
                .map(source -> new TableTags(warehouse).hold(source, TableTags.RESERVED_PREFIX + names++))
                .toList();
        return Manifest.fromJson(
                engine.draft(kind, spec, held).index(Progress.NONE).toJson());
    }

    protected BatchSource everySample(Manifest version) {
        return engine.open(version)
                .batch(LongStream.range(0, version.numSamples()).toArray());
    }

    protected ArrowRows rows(Manifest version) {
        return ArrowRows.read(bytes(everySample(version)));
    }

    protected ArrowRows lookup(Manifest version, String keys, String... columns) {
        return ArrowRows.read(bytes(engine.open(version)
                .lookup(json(keys).valueStream().toList(), columns.length == 0 ? null : List.of(columns))));
    }

    protected byte[] bytes(BatchSource source) {
        ByteArrayOutputStream stream = new ByteArrayOutputStream();
        AtomicLong announced = new AtomicLong();
        try {
            engine.writer().write(source, length -> {
                announced.set(length);
                return Channels.newChannel(stream)::write;
            });
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        assertThat((long) stream.size()).isEqualTo(announced.get());
        return stream.toByteArray();
    }

    protected static void assertFails(Runnable action, ErrorCode code, String... words) {
        WindrowException failure = catchThrowableOfType(WindrowException.class, action::run);
        assertThat(failure).isNotNull();
        assertThat(failure.code()).as(failure.detail()).isEqualTo(code);
        assertThat(failure.detail()).contains(words);
    }
}
