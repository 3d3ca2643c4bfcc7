package io.windrow.engine.demo;

import io.windrow.engine.version.Engine;
import io.windrow.engine.version.EngineSettings;
import io.windrow.engine.version.Manifest;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Imports, pins and reads one tiny episode in a temporary folder, so that the JVM loads the classes for all three. */
public final class Rehearsal {
    private static final String TABLE = "demo.rehearsal";
    private static final long ROOM_BYTES = 16 << 20;
    private static final int MOST_OFFSETS = 1024;

    private Rehearsal() {}

    public static void run() throws IOException {
        JsonNode spec = JsonMapper.shared()
                .valueToTree(Map.of(
                        "query",
                        Map.of("table", TABLE),
                        "frame_offsets",
                        Map.of(DemoRecording.ACTION, List.of(0, 1)),
                        "boundary",
                        "pad"));
        try (Scratch scratch = new Scratch(1);
                Engine engine =
                        scratch.coldEngine(ROOM_BYTES, new EngineSettings(ROOM_BYTES, 1, ROOM_BYTES, MOST_OFFSETS))) {
            Path recording = scratch.folder().resolve("recording");
            DemoRecording.writeTiny(recording);
            scratch.importRecording(recording, TABLE);
            Manifest version = scratch.pin(engine, spec);
            engine.writer().write(engine.open(version).batch(new long[] {0}), length -> bytes -> {});
        }
    }
}
