package io.windrow.engine.cache;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ScratchFolderTest {
    @TempDir
    Path parent;

    /** Another process, which writes a file, prints its path and waits. */
    static final class Importer {
        private Importer() {}

        public static void main(String[] arguments) throws IOException {
            System.out.println(Files.writeString(new ScratchFolder(Path.of(arguments[0])).file("video"), "half"));
            System.exit(System.in.read());
        }
    }

    private void useAnother() throws IOException {
        try (ScratchFolder other = new ScratchFolder(parent)) {
            Files.writeString(other.file("video"), "whole");
        }
    }

    @Test
    void filesStayWhileTheirProcessLivesAndGoOnceItIsKilled() throws Exception {
        Process importer = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-cp",
                        System.getProperty("java.class.path"),
                        Importer.class.getName(),
                        parent.toString())
                .start();
        try (ScratchFolder own = new ScratchFolder(parent)) {
            Path theirs = Path.of(importer.inputReader(StandardCharsets.UTF_8).readLine());
            Path ours = Files.writeString(own.file("video"), "half");
            useAnother();
            assertThat(theirs).exists();

            importer.destroyForcibly().waitFor();
            useAnother();

            assertThat(theirs.getParent()).doesNotExist();
            assertThat(ours).exists();
        } finally {
            importer.destroyForcibly();
        }
        assertThat(parent).isEmptyDirectory();
    }
}
