package io.windrow.spark;

import io.windrow.engine.export.ExportRequest;
import io.windrow.engine.export.Exporter;
import io.windrow.engine.job.Progress;
import io.windrow.engine.version.Manifest;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import tools.jackson.databind.JsonNode;

/** Exports a version, with one Spark task for each part of the export. */
record ExportWork(Exporter exporter, Manifest version, ExportRequest request) implements Work {
    private record Part(int number, Exporter.Division division) {}

    @Override
    public List<JsonNode> divide(Progress progress) {
        Exporter.Division division = exporter.divide(request, version, progress);
        return IntStream.range(0, division.parts())
                .<JsonNode>mapToObj(number -> Stages.JSON.valueToTree(new Part(number, division)))
                .toList();
    }

    @Override
    public JsonNode run(JsonNode task, Path folder, Progress progress) {
        Part part = Stages.JSON.treeToValue(task, Part.class);
        exporter.export(request, version, part.division(), part.number(), part.number() + 1, folder, progress);
        return Stages.JSON.nullNode();
    }
}
