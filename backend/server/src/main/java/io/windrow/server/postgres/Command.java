package io.windrow.server.postgres;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** A program that has run to its end. */
record Command(boolean succeeded, String output) {
    static Command run(List<String> words) throws IOException {
        return run(words, Path.of("/"), Map.of());
    }

    static Command run(List<String> words, Path folder, Map<String, String> variables) throws IOException {
        ProcessBuilder builder =
                new ProcessBuilder(words).directory(folder.toFile()).redirectErrorStream(true);
        // Variables such as PGPORT are meant for the user's other databases, so they are removed.
        builder.environment().keySet().removeIf(name -> name.startsWith("PG"));
        builder.environment().put("LC_ALL", "C");
        builder.environment().putAll(variables);
        Process process;
        try {
            process = builder.start();
        } catch (IOException notInstalled) {
            return new Command(false, String.valueOf(notInstalled.getMessage()));
        }
        try {
            process.getOutputStream().close();
            String output = new String(process.getInputStream().readAllBytes(), UTF_8);
            return new Command(process.waitFor() == 0, output.strip());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException("Interrupted while running " + words);
        } finally {
            process.destroy();
        }
    }
}
