package io.windrow.server.startup;

import static org.assertj.core.api.Assertions.assertThat;

import io.windrow.server.ServerTest;
import io.windrow.server.WindrowApplication;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.boot.jdbc.autoconfigure.JdbcConnectionDetails;

/** Starts servers in processes of their own, beside the one that all tests share. */
class StartupTest extends ServerTest {
    @TempDir
    private Path folder;

    /** Returns what a server that must not start printed. */
    private String failedStart(String... flags) throws IOException, InterruptedException {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "@../../scripts/quick-jvm.options",
                "-XX:+UseSerialGC"));
        // `make test` names the folder that scripts/make-quick-start filled.
        String quickStart = System.getenv("WINDROW_QUICK_START");
        command.addAll(
                quickStart == null
                        ? List.of("-cp", System.getProperty("java.class.path"), WindrowApplication.class.getName())
                        : List.of(
                                "-XX:SharedArchiveFile=" + quickStart + "/classes.jsa",
                                "-jar",
                                quickStart + "/windrow.jar"));
        command.add("--server.port=0");
        command.addAll(List.of(flags));
        Path log = folder.resolve("server.log");
        Process server = new ProcessBuilder(command)
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start();
        try {
            assertThat(server.waitFor(2, TimeUnit.MINUTES)).isTrue();
        } finally {
            server.destroy();
        }
        String output = Files.readString(log);
        assertThat(server.exitValue()).as(output).isEqualTo(1);
        assertThat(output).doesNotContain("\tat ", "org.springframework");
        return output;
    }

    @Test
    void secondServerInAHomeIsRefusedAndTheFirstGoesOn() throws Exception {
        assertThat(failedStart("--windrow.home=" + bean(Home.class).folder()))
                .contains("Another Windrow server is using the home folder");

        api.get("/jobs").json();
    }

    @Test
    void addressBeyondLoopbackIsRefusedBeforeAnythingIsMade() throws Exception {
        Path home = folder.resolve("home");

        assertThat(failedStart("--windrow.home=" + home, "--server.address=0.0.0.0"))
                .contains("server.address is '0.0.0.0'", "no authentication");
        assertThat(home).doesNotExist();
    }

    @Test
    void existingDatabaseReplacesThePrivateOneAndItsRefusalIsExplained() throws Exception {
        Path home = folder.resolve("home");

        assertThat(failedStart(
                        "--windrow.home=" + home,
                        "--spring.datasource.url="
                                + bean(JdbcConnectionDetails.class).getJdbcUrl(),
                        "--spring.datasource.username=windrow",
                        "--spring.datasource.password=wrong"))
                .contains("password authentication failed", "spring.datasource.password");
        assertThat(home.resolve("postgres")).doesNotExist();
    }

    @Test
    void catalogThatCannotBeOpenedIsExplainedAndItsDatabaseStopped() throws Exception {
        folder.toFile().setExecutable(true, false);

        assertThat(failedStart("--windrow.home=" + folder, "--windrow.catalog.metastore=unheard-of"))
                .contains("unheard-of", "windrow.catalog.*");
        assertThat(folder.resolve("postgres/data")).isDirectory();
        assertThat(folder.resolve("postgres/data/postmaster.pid")).doesNotExist();
    }
}
