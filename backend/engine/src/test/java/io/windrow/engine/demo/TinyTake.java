package io.windrow.engine.demo;

import java.io.IOException;
import java.nio.file.Path;

/** A raw recording with one message, for tests. */
public final class TinyTake {
    private TinyTake() {}

    public static Path write(Path folder, String name) throws IOException {
        Path file = folder.resolve(name + ".mcap");
        try (RosMcap take = new RosMcap(file)) {
            take.text("/task", 1_000_000_000, name);
        }
        return file;
    }
}
