package io.windrow.spark;

import io.windrow.engine.cache.CacheFolder;
import io.windrow.engine.cache.Folders;
import io.windrow.engine.error.ErrorCode;
import io.windrow.engine.error.WindrowException;
import io.windrow.engine.export.ExportRequest;
import io.windrow.engine.export.Exporter;
import io.windrow.engine.media.FrameReader;
import io.windrow.engine.table.Warehouse;
import io.windrow.engine.table.storage.FileTree;
import io.windrow.engine.version.Engine;
import io.windrow.engine.version.EngineSettings;
import io.windrow.engine.version.PortableVersion;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import tools.jackson.databind.JsonNode;

/** A command that reads a version, and leaves files in a folder. */
final class FolderJob implements Job {
    private static final String DONE = "_SUCCESS";
    private static final EngineSettings READS = new EngineSettings(256 << 20, 4, Long.MAX_VALUE, Integer.MAX_VALUE);

    private final JobSettings settings;
    private final FileTree output;
    private final Warnings warnings = new Warnings();
    private final Work work;
    private List<Outcome> outcomes = List.of();

    private record Outcome(JsonNode result, Map<String, Long> files, Set<String> warnings) {}

    FolderJob(JobSettings settings) {
        this.settings = settings;
        this.work = work(settings);
        this.output = FileTree.at(settings.get("output"), settings.catalog());
    }

    private static Work work(JobSettings settings) {
        Warehouse warehouse = settings.warehouse();
        PortableVersion version =
                settings.read("manifest", PortableVersion::fromJson, "Save one with: windrow manifest VERSION FILE");
        CacheFolder cache = settings.openCache();
        FrameReader frames = settings.openFrames(cache);
        Engine engine = version.engine(warehouse, cache, frames, READS);
        if (settings.get("command").equals("stats")) {
            return new StatsWork(engine.statistics(), engine.open(version.manifest()));
        }
        ExportRequest request = settings.read(
                "request",
                json -> Stages.JSON.readValue(json, ExportRequest.class),
                "Give the JSON that the export route takes.");
        Exporter exporter = new Exporter(engine, frames);
        return exporter.byEpisode(request, version.manifest())
                .<Work>map(EpisodesWork::new)
                .orElseGet(() -> new ExportWork(exporter, version.manifest(), request));
    }

    @Override
    public List<String> divide() throws IOException {
        if (!output.files().isEmpty()
                || output.local().filter(Files::isRegularFile).isPresent()) {
            throw new WindrowException(
                    ErrorCode.ALREADY_EXISTS, "%s is no empty folder. Name a new one.".formatted(output));
        }
        return work.divide(warnings).stream().map(JsonNode::toString).toList();
    }

    @Override
    public String work(String task) throws IOException {
        Path folder = Files.createTempDirectory(settings.scratch(), "task");
        try {
            JsonNode result = work.run(Stages.JSON.readTree(task), folder, warnings);
            return Stages.JSON.writeValueAsString(new Outcome(result, sizes(output.takeAll(folder)), warnings.lines()));
        } finally {
            Folders.delete(folder);
        }
    }

    @Override
    public List<String> review(List<String> results) {
        outcomes = results.stream()
                .map(json -> Stages.JSON.readValue(json, Outcome.class))
                .toList();
        return List.of();
    }

    @Override
    public List<String> finish() throws IOException {
        Map<String, Long> expected = new HashMap<>();
        outcomes.forEach(outcome -> expected.putAll(outcome.files()));
        outcomes.forEach(outcome -> warnings.lines().addAll(outcome.warnings()));
        if (!sizes(output.files()).entrySet().containsAll(expected.entrySet())) {
            throw new WindrowException(
                    ErrorCode.INVALID_REQUEST,
                    "The driver does not see the executors' files in %s. Name a folder that all share, or s3://."
                            .formatted(output));
        }
        Path folder = Files.createTempDirectory(settings.scratch(), "driver");
        work.finish(outcomes.stream().map(Outcome::result).toList(), folder);
        int files = expected.size() + output.takeAll(folder).size();
        output.take(Files.createFile(folder.resolve(DONE)), DONE);
        return warnings.followedBy("Files written to %s: %d".formatted(output, files));
    }

    @Override
    public void abort() throws IOException {
        output.delete();
    }

    private static Map<String, Long> sizes(List<FileTree.Entry> files) {
        return files.stream().collect(Collectors.toMap(FileTree.Entry::path, FileTree.Entry::bytes));
    }
}
