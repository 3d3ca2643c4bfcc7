package io.windrow.server.postgres;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.windrow.engine.job.DaemonThreads;
import io.windrow.server.startup.StartupException;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.security.SecureRandom;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.UUID;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import javax.sql.DataSource;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.boot.jdbc.autoconfigure.JdbcConnectionDetails;
import org.springframework.jdbc.datasource.DriverManagerDataSource;
import org.springframework.util.FileSystemUtils;

/** A PostgreSQL cluster that lives in the home folder and runs as long as the server. */
final class PrivatePostgres implements JdbcConnectionDetails, AutoCloseable {
    static final String FOLDER = "postgres";

    private static final Logger log = LoggerFactory.getLogger(PrivatePostgres.class);
    private static final String USER = "windrow";
    private static final String LOG_FILE = "postgres.log";
    private static final String PASSWORD_FILE = "password";
    private static final String UNFINISHED = "unfinished-";
    private static final int PORT_ATTEMPTS = 3;
    private static final long WATCH_SECONDS = 2;

    private final Path folder;
    private final Path data;
    private final Programs programs;
    private final Account account;
    private final String password;
    private final int port;
    private final ScheduledExecutorService watchdog =
            Executors.newSingleThreadScheduledExecutor(new DaemonThreads("postgres-watchdog"));
    private boolean isDown;

    private PrivatePostgres(Path folder, String programsSetting) throws IOException {
        this.folder = Files.createDirectories(folder);
        this.data = folder.resolve("data");
        OptionalInt clusterMajor = clusterMajor(data);
        this.programs = Programs.find(programsSetting, clusterMajor, folder.resolve("programs"));
        this.account = Account.choose(folder, programs);
        if (clusterMajor.isEmpty()) {
            initialize();
        }
        this.password = passwordIn(folder);
        // PostgreSQL outlives a killed JVM.
        stop();
        Files.deleteIfExists(data.resolve(Postmaster.PID_FILE));
        this.port = launch();
        log.info("Started PostgreSQL {} from {}", programs.major(), programs.folder());
    }

    /** The caller holds the lock on the home. */
    static PrivatePostgres start(Path folder, String programsSetting) {
        try {
            return new PrivatePostgres(folder, programsSetting);
        } catch (IOException e) {
            throw new StartupException(
                    "The database in %s cannot be opened: %s".formatted(folder, e),
                    "Check that the folder is whole, that this user may write to it and that the disk has room.",
                    e);
        }
    }

    /** The cluster that some process has started in a folder. */
    static DataSource running(Path folder) throws IOException {
        return new DriverManagerDataSource(urlOf(Postmaster.portIn(folder.resolve("data"))), USER, passwordIn(folder));
    }

    private static String passwordIn(Path folder) throws IOException {
        return Files.readString(folder.resolve(PASSWORD_FILE)).strip();
    }

    private static String urlOf(int port) {
        return "jdbc:postgresql://127.0.0.1:" + port + "/postgres";
    }

    private static OptionalInt clusterMajor(Path data) throws IOException {
        if (!Files.exists(data)) {
            return OptionalInt.empty();
        }
        String version = Files.readString(data.resolve("PG_VERSION")).strip();
        if (!version.matches("\\d{1,3}")) {
            throw new IOException("PG_VERSION holds '%s', which is no version".formatted(version));
        }
        return OptionalInt.of(Integer.parseInt(version));
    }

    /**
     * Creates the cluster under a temporary name and renames it when done, so an interrupted initdb is simply run
     * again.
     */
    private void initialize() throws IOException {
        try (DirectoryStream<Path> leftovers = Files.newDirectoryStream(folder, UNFINISHED + "*")) {
            // The File variant does not throw when a killed server's initdb is still writing there.
            leftovers.forEach(leftover -> FileSystemUtils.deleteRecursively(leftover.toFile()));
        }
        writeNewPassword();
        Path unfinished = folder.resolve(UNFINISHED + UUID.randomUUID());
        Command initdb = run(
                unfinished,
                programs.path("initdb"),
                "--username=" + USER,
                "--pwfile=" + PASSWORD_FILE,
                "--auth=scram-sha-256",
                "--encoding=UTF8",
                "--locale=C",
                "--data-checksums");
        if (!initdb.succeeded()) {
            throw failure("could not create a database", initdb.output());
        }
        Files.move(unfinished, data, StandardCopyOption.ATOMIC_MOVE);
    }

    private void writeNewPassword() throws IOException {
        byte[] secret = new byte[24];
        new SecureRandom().nextBytes(secret);
        Path file = folder.resolve(PASSWORD_FILE);
        Files.deleteIfExists(file);
        Files.createFile(file, PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rw-------")));
        Files.writeString(file, HexFormat.of().formatHex(secret), StandardOpenOption.WRITE, StandardOpenOption.SYNC);
        account.own(file);
    }

    private int launch() throws IOException {
        Path logFile = folder.resolve(LOG_FILE);
        for (int attempt = 1; ; attempt++) {
            if (Files.exists(logFile)) {
                Files.move(logFile, folder.resolve(LOG_FILE + ".previous"), StandardCopyOption.REPLACE_EXISTING);
            }
            int candidate = freePort();
            Command start = startOn(candidate);
            if (start.succeeded()) {
                return candidate;
            }
            String output = Files.exists(logFile) ? Files.readString(logFile, ISO_8859_1) : start.output();
            // Another program can take the port between our look and PostgreSQL's bind.
            if (attempt == PORT_ATTEMPTS || !output.contains("could not bind")) {
                stop();
                throw failure("did not start", output);
            }
        }
    }

    private Command startOn(int candidate) throws IOException {
        String options = "-p " + candidate + " -c listen_addresses=127.0.0.1 -c unix_socket_directories="
                + " -c fsync=on -c synchronous_commit=on -c log_checkpoints=off";
        return run(data, programs.path("pg_ctl"), "start", "--timeout=300", "--log=" + LOG_FILE, "-o", options);
    }

    /** PostgreSQL stops for good when its disk is full or its main process is killed. */
    @SuppressWarnings("FutureReturnValueIgnored") // The task catches its own failures.
    PrivatePostgres keptRunning() {
        watchdog.scheduleWithFixedDelay(this::restartIfStopped, WATCH_SECONDS, WATCH_SECONDS, TimeUnit.SECONDS);
        return this;
    }

    /** Restarts a stopped cluster on the same port, so the connection pool reconnects by itself. */
    private synchronized void restartIfStopped() {
        try {
            if (watchdog.isShutdown() || Postmaster.isRunningIn(data)) {
                return;
            }
            if (!isDown) {
                log.error(
                        "PostgreSQL has stopped, and is started again as soon as it can be. {} says why.",
                        folder.resolve(LOG_FILE));
            }
            Files.deleteIfExists(data.resolve(Postmaster.PID_FILE));
            isDown = !startOn(port).succeeded();
            if (!isDown) {
                log.info("Started PostgreSQL again");
            }
        } catch (IOException | RuntimeException e) {
            isDown = true;
            log.debug("PostgreSQL cannot be started yet", e);
        }
    }

    private static int freePort() throws IOException {
        try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            return socket.getLocalPort();
        }
    }

    private void stop() throws IOException {
        if (Postmaster.isRunningIn(data)) {
            Command stop = run(data, programs.path("pg_ctl"), "stop", "--mode=fast");
            if (!stop.succeeded() && Postmaster.isRunningIn(data)) {
                throw failure("did not stop", stop.output());
            }
        }
    }

    /** pg_ctl hands its arguments to a shell, so the cluster's path travels in the environment. */
    private Command run(Path cluster, String... words) throws IOException {
        return Command.run(account.command(words), folder, Map.of("PGDATA", cluster.toString()));
    }

    private StartupException failure(String what, String output) {
        List<String> lines = output.lines().filter(line -> !line.isBlank()).toList();
        String lastLines = String.join("\n", lines.subList(Math.max(0, lines.size() - 5), lines.size()));
        return new StartupException(
                "PostgreSQL %d %s in %s:%n%s".formatted(programs.major(), what, folder, lastLines),
                "Mend what PostgreSQL reports, or use another database with spring.datasource.url.");
    }

    @Override
    public String getUsername() {
        return USER;
    }

    @Override
    public String getPassword() {
        return password;
    }

    @Override
    public String getJdbcUrl() {
        return urlOf(port);
    }

    @Override
    public synchronized void close() throws IOException {
        watchdog.shutdown();
        stop();
    }
}
