package io.windrow.server.demo;

import io.windrow.engine.demo.DemoRecording;
import io.windrow.engine.table.TableName;
import io.windrow.engine.table.TableOptions;
import io.windrow.engine.table.Warehouse;
import io.windrow.engine.table.WriteMode;
import io.windrow.server.datasets.Dataset;
import io.windrow.server.datasets.Datasets;
import io.windrow.server.imports.Imports;
import io.windrow.server.imports.NewImport;
import io.windrow.server.jobs.Job;
import io.windrow.server.jobs.Jobs;
import io.windrow.server.startup.Address;
import io.windrow.server.startup.Home;
import io.windrow.server.startup.StartupException;
import io.windrow.server.versions.Pins;
import io.windrow.server.versions.Versions;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.boot.ApplicationArguments;
import org.springframework.boot.ApplicationRunner;
import org.springframework.boot.autoconfigure.condition.ConditionalOnBooleanProperty;
import org.springframework.stereotype.Component;
import org.springframework.util.FileSystemUtils;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

/** Creates the demo. It goes through the same import, definition and pin as a user's data. */
@Component
@ConditionalOnBooleanProperty("windrow.demo")
class Demo implements ApplicationRunner {
    private static final Logger log = LoggerFactory.getLogger(Demo.class);
    private static final TableName TABLE = TableName.parse("demo.pick_and_place");
    private static final TableName RAW_TABLE = TableName.parse("demo.raw_takes");
    private static final String DATASET = "pick-and-place";
    private static final int EPISODES = 12;
    private static final int ACTION_STEPS = 16;

    private final Home home;
    private final Warehouse warehouse;
    private final Imports imports;
    private final Datasets datasets;
    private final Versions versions;
    private final Pins pins;
    private final Jobs jobs;
    private final Address address;

    Demo(
            Home home,
            Warehouse warehouse,
            Imports imports,
            Datasets datasets,
            Versions versions,
            Pins pins,
            Jobs jobs,
            Address address) {
        this.home = home;
        this.warehouse = warehouse;
        this.imports = imports;
        this.datasets = datasets;
        this.versions = versions;
        this.pins = pins;
        this.jobs = jobs;
        this.address = address;
    }

    @Override
    public void run(ApplicationArguments arguments) throws IOException {
        if (isMissing(TABLE) || isMissing(RAW_TABLE)) {
            drawAndImport();
        }
        Dataset dataset = datasets.find(DATASET)
                .orElseGet(() -> datasets.create(
                        DATASET, "windows", spec(), "A simulated arm puts a cube, a ball or a can into a bin.", null));
        if (versions.latest(dataset).isEmpty()) {
            finish(pins.pin(dataset, "Two frames of each camera, and the next 16 actions"));
        }
        log.info(
                "The demo dataset is pinned at {}/versions/{}",
                address.url(),
                versions.latest(dataset).orElseThrow().id());
    }

    /** The recordings stay, as folders to try an import on. */
    private void drawAndImport() throws IOException {
        log.info("Drawing {} demo episodes", EPISODES);
        Path folder = Imports.stagingFolder(home).resolve("demo");
        Path rawFolder = folder.resolveSibling("demo-raw");
        FileSystemUtils.deleteRecursively(folder);
        FileSystemUtils.deleteRecursively(rawFolder);
        DemoRecording.write(folder, rawFolder, EPISODES);
        importIfMissing(folder, TABLE);
        importIfMissing(rawFolder, RAW_TABLE);
    }

    private void importIfMissing(Path folder, TableName table) {
        if (isMissing(table)) {
            // The mode is append, so it is harmless if a killed server's import job creates the table first.
            finish(imports.submit(new NewImport(folder.toString(), table.toString(), null, WriteMode.APPEND, null)));
        }
    }

    private boolean isMissing(TableName table) {
        return TableOptions.of(warehouse, table) == null;
    }

    private static JsonNode spec() {
        ObjectNode spec = JsonNodeFactory.instance.objectNode();
        spec.putObject("query").put("table", TABLE.toString());
        List<String> observations =
                List.of(DemoRecording.FRONT_CAMERA, DemoRecording.WRIST_CAMERA, DemoRecording.STATE);
        ArrayNode columns = spec.putArray("columns");
        ObjectNode offsets = spec.putObject("frame_offsets");
        for (String column : observations) {
            columns.add(column);
            offsets.putArray(column).add(-1).add(0);
        }
        columns.add(DemoRecording.ACTION).add("task");
        IntStream.range(0, ACTION_STEPS).forEach(offsets.putArray(DemoRecording.ACTION)::add);
        return spec.put("boundary", "pad");
    }

    private void finish(Job submitted) {
        Job job = jobs.await(submitted.id(), Duration.ofMinutes(10));
        if (job.state() != Job.State.SUCCEEDED) {
            throw new StartupException(
                    "The demo's job '%s' did not succeed. %s"
                            .formatted(
                                    job.title(),
                                    job.error() == null ? "" : job.error().detail()),
                    "Start again, or leave out --windrow.demo.");
        }
    }
}
