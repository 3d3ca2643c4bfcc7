package io.windrow.server.postgres;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;

/** Reads {@code postmaster.pid}, which after a crash may name a process that is no longer PostgreSQL. */
final class Postmaster {
    static final String PID_FILE = "postmaster.pid";

    private Postmaster() {}

    static int portIn(Path data) throws IOException {
        List<String> lines = Files.readAllLines(data.resolve(PID_FILE));
        if (lines.size() < 4) {
            throw new IOException("PostgreSQL is still starting in " + data);
        }
        return Integer.parseInt(lines.get(3));
    }

    static boolean isRunningIn(Path data) throws IOException {
        try {
            List<String> lines = Files.readAllLines(data.resolve(PID_FILE));
            if (lines.size() < 2 || !lines.get(0).matches("\\d{1,10}")) {
                return false;
            }
            long pid = Long.parseLong(lines.get(0));
            boolean isPostgres = ProcessHandle.of(pid)
                    .flatMap(process -> process.info().command())
                    .filter(command -> command.contains("/postgres"))
                    .isPresent();
            // A copied home's pid file names the original home's server. The process's working directory, where it is
            // visible, tells the two apart and also finds the server of a moved home.
            Path workingDirectory = Path.of("/proc/" + pid + "/cwd");
            return isPostgres
                    && Files.isSameFile(
                            data, Files.exists(workingDirectory) ? workingDirectory : Path.of(lines.get(1)));
        } catch (NoSuchFileException e) {
            return false;
        }
    }
}
