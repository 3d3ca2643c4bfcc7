package io.windrow.spark;

import io.windrow.engine.error.ErrorCode;
import io.windrow.engine.error.WindrowException;
import io.windrow.engine.formats.ImportRequest;
import io.windrow.engine.formats.ImportResult;
import io.windrow.engine.formats.SpreadImport;
import io.windrow.engine.table.TableName;
import io.windrow.engine.table.WriteMode;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.commons.lang3.EnumUtils;
import org.jspecify.annotations.Nullable;

/** Imports raw recordings, with one Spark task for each, and one commit. */
final class ImportJob implements Job {
    private final SpreadImport spread;
    private final Warnings warnings = new Warnings();

    private record Request(
            @Nullable String format,
            @Nullable String mode,
            @Nullable Map<String, Object> options) {}

    ImportJob(JobSettings settings) throws IOException {
        Request given = settings.read(
                "request",
                json -> Stages.JSON.readValue(json, Request.class),
                "Give JSON with any of format, mode and options.");
        WriteMode mode =
                EnumUtils.getEnumIgnoreCase(WriteMode.class, Objects.requireNonNullElse(given.mode(), "create"));
        if (mode == null) {
            throw new WindrowException(
                    ErrorCode.INVALID_REQUEST,
                    "mode is '%s'. Give create, append or overwrite.".formatted(given.mode()));
        }
        ImportRequest request = new ImportRequest(
                settings.get("source"),
                TableName.parse(settings.get("table")),
                given.format(),
                mode,
                Objects.requireNonNullElse(given.options(), Map.of()));
        this.spread = new SpreadImport(
                settings.warehouse(),
                settings.sources(request.source()),
                settings.openFrames(settings.openCache()),
                request);
    }

    @Override
    public List<String> divide() throws IOException {
        try {
            return spread.begin().stream().map(Stages.JSON::writeValueAsString).toList();
        } catch (IOException | RuntimeException e) {
            spread.close();
            throw e;
        }
    }

    @Override
    public String work(String task) throws IOException {
        return Stages.JSON.writeValueAsString(spread.run(Stages.JSON.readValue(task, SpreadImport.Task.class)));
    }

    @Override
    public List<String> review(List<String> results) throws IOException {
        List<SpreadImport.Outcome> outcomes = results.stream()
                .map(json -> Stages.JSON.readValue(json, SpreadImport.Outcome.class))
                .toList();
        return spread.review(outcomes, warnings).stream()
                .map(Stages.JSON::writeValueAsString)
                .toList();
    }

    @Override
    public List<String> finish() throws IOException {
        try (spread) {
            ImportResult result = spread.commit();
            return warnings.followedBy("Rows imported into %s, as snapshot %d: %d"
                    .formatted(result.table(), result.snapshot(), result.rows()));
        }
    }

    @Override
    public void abort() {
        spread.close();
    }
}
