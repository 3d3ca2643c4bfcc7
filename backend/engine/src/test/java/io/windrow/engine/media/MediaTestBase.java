package io.windrow.engine.media;

import java.nio.file.Path;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;

/** A new folder for each test, and one frame reader for the class, so that its probe process starts only once. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
public abstract class MediaTestBase {
    @AutoClose
    protected final FrameReader reader = new FrameReader(3);

    @TempDir
    protected Path folder;
}
