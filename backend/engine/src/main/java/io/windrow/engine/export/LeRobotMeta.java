package io.windrow.engine.export;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** The JSON files in the {@code meta} folder of a LeRobot export. */
record LeRobotMeta(Path folder, ExportRequest request, List<RobotFeature> features, Declarations declarations) {
    void writeStatistics(ObjectNode statistics) throws IOException {
        write("stats.json", statistics);
    }

    /** Writes the recording's {@code modality.json}, or makes one for the layout that GR00T reads. */
    void writeModality(JsonNode robot, ExportedTasks tasks) throws IOException {
        Modality modality = new Modality(features, declarations);
        if (robot.path("source").path("modality") instanceof ObjectNode recorded) {
            write("modality.json", modality.narrowed(recorded));
        } else if (request.hasFilesPerEpisode()) {
            write("modality.json", modality.made(tasks::renumbers));
        }
    }

    /** @param robot what the recording said of itself */
    void writeInfo(
            FolderLayout layout, JsonNode robot, Map<String, CameraFiles> cameras, int episodes, long frames, int tasks)
            throws IOException {
        ObjectNode info = layout.description(episodes, cameras.size())
                .put(
                        "robot_type",
                        request.givenMetadata()
                                .getOrDefault(
                                        "robot_type",
                                        robot.path("robot_type")
                                                .stringValueOpt()
                                                .orElse(null)))
                .put("total_episodes", episodes)
                .put("total_frames", frames)
                .put("total_tasks", tasks)
                .put("chunks_size", FolderLayout.FILES_PER_CHUNK);
        info.set("fps", declarations.rate()).putObject("splits").put("train", "0:" + episodes);
        ObjectNode declared = info.putObject("features");
        for (RobotFeature feature : features) {
            declared.set(
                    feature.name(),
                    feature.read().column().isCamera()
                            ? declarations.camera(feature, cameras.get(feature.name()))
                            : declarations.values(feature.name(), feature.dtype(), feature.shape()));
        }
        declared.set(LeRobotExport.TIMESTAMP, declarations.values(LeRobotExport.TIMESTAMP, "float32", List.of(1)));
        LeRobotExport.COUNTERS.forEach(name -> declared.set(name, declarations.values(name, "int64", List.of(1))));
        robot.path("source").optional("tools").ifPresent(tools -> info.set("tools", tools));
        write("info.json", info);
    }

    private void write(String name, JsonNode json) throws IOException {
        Files.writeString(folder.resolve(name), json.toPrettyString());
    }
}
