package io.windrow.engine.media.probe;

import io.windrow.engine.error.ErrorCode;
import io.windrow.engine.error.WindrowException;
import io.windrow.engine.media.MediaSource;
import io.windrow.engine.media.ffmpeg.BadMediaException;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.security.CodeSource;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;

/** The parent's end of one {@link ProbeMain}. One thread uses it at a time. */
final class ProbeProcess implements AutoCloseable {
    /** A system property with the engine's class path, for a host such as Spark that loads the engine separately. */
    private static final String CLASS_PATH = "windrow.class-path";

    private static final Duration START_TIME = Duration.ofMinutes(2);

    private final Process process;
    private final DataInputStream input;
    private final DataOutputStream output;
    private final ScheduledExecutorService watchdog;
    private volatile boolean timedOut;

    private ProbeProcess(Process process, ScheduledExecutorService watchdog) {
        this.process = process;
        this.input = new DataInputStream(process.getInputStream());
        this.output = new DataOutputStream(process.getOutputStream());
        this.watchdog = watchdog;
    }

    static ProbeProcess start(ScheduledExecutorService watchdog) {
        ProcessBuilder builder = new ProcessBuilder(command()).redirectError(ProcessBuilder.Redirect.INHERIT);
        // The child must not inherit the parent's agents, debug ports and heap size.
        builder.environment().keySet().removeAll(List.of("JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS"));
        builder.environment().put("CLASSPATH", System.getProperty(CLASS_PATH, System.getProperty("java.class.path")));
        try {
            ProbeProcess started = new ProbeProcess(builder.start(), watchdog);
            if (started.nextMessage(START_TIME) != ProbeMain.READY) {
                started.close();
                throw new IOException("it ended before it was ready");
            }
            return started;
        } catch (IOException e) {
            throw new WindrowException(
                    ErrorCode.INTERNAL,
                    "The process that examines videos did not start. The server's standard error has the cause.",
                    e);
        }
    }

    private static List<String> command() {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xms16m",
                "-Xmx1536m",
                "-XX:+UseSerialGC",
                "-XX:TieredStopAtLevel=1",
                "-XX:-UsePerfData",
                // Standard output carries the protocol, so the JVM must not log to it. A crash must leave no files.
                "-Xlog:disable",
                "-XX:+DisplayVMOutputToStderr",
                "-XX:+SuppressFatalErrorMessage",
                "-XX:-CreateCoredumpOnCrash"));
        for (String name : System.getProperties().stringPropertyNames()) {
            if (name.startsWith("org.bytedeco.") || name.equals("user.home") || name.equals("java.io.tmpdir")) {
                command.add("-D" + name + "=" + System.getProperty(name));
            }
        }
        CodeSource code = ProbeMain.class.getProtectionDomain().getCodeSource();
        if (code != null && code.getLocation().toString().startsWith("jar:nested:")) {
            // Only Spring Boot's launcher can load a jar that is inside the application's jar.
            command.add("-Dloader.main=" + ProbeMain.class.getName());
            command.add("org.springframework.boot.loader.launch.PropertiesLauncher");
        } else {
            command.add(ProbeMain.class.getName());
        }
        return command;
    }

    /**
     * Gives the bytes of the video's index. Afterwards the process is either fit for the next video or
     * not {@link #isAlive()}.
     *
     * @param patience how long the child may stay silent; time spent reading the source does not count
     */
    byte[] probe(MediaSource.Reader reader, long length, boolean tryDecoding, Duration patience) {
        String refusal;
        try {
            output.writeLong(length);
            output.writeBoolean(tryDecoding);
            output.flush();
            int message = serveReads(reader, length, patience);
            if (message == ProbeMain.INDEX) {
                byte[] index = new byte[input.readInt()];
                input.readFully(index);
                return index;
            }
            if (message != ProbeMain.REFUSAL) {
                throw new IOException("The conversation broke off");
            }
            refusal = input.readUTF();
        } catch (IOException e) {
            close();
            throw BadMediaException.damaged(timedOut ? "FFmpeg hung on it" : "FFmpeg crashed on it");
        } catch (RuntimeException | Error e) {
            close();
            throw e;
        }
        throw new BadMediaException(refusal);
    }

    private int serveReads(MediaSource.Reader reader, long length, Duration patience) throws IOException {
        // A demuxer stuck in a loop keeps reading and so never times out. The total that it may read is limited
        // instead.
        long allowance = 16 * length + 16L * ProbeMain.LONGEST_READ;
        int message;
        while ((message = nextMessage(patience)) == ProbeMain.READ) {
            long position = input.readLong();
            int count = input.readInt();
            allowance -= count + 8L;
            timedOut = allowance < 0;
            if (timedOut || position < 0 || count < 0 || count > ProbeMain.LONGEST_READ || position > length - count) {
                return -1;
            }
            byte[] bytes = new byte[count];
            try {
                reader.readFully(position, bytes, 0, count);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
            Future<?> alarm = alarm(patience);
            try {
                output.write(bytes);
                output.flush();
            } finally {
                alarm.cancel(false);
            }
        }
        return message;
    }

    private int nextMessage(Duration patience) {
        Future<?> alarm = alarm(patience);
        try {
            return input.read();
        } catch (IOException e) {
            return -1;
        } finally {
            alarm.cancel(false);
        }
    }

    private Future<?> alarm(Duration patience) {
        return watchdog.schedule(
                () -> {
                    timedOut = true;
                    process.toHandle().destroyForcibly();
                },
                patience.toMillis(),
                TimeUnit.MILLISECONDS);
    }

    boolean isAlive() {
        return process.isAlive();
    }

    @Override
    public void close() {
        process.destroyForcibly().onExit().join();
    }
}
