package io.windrow.server.postgres;

import com.sun.security.auth.module.UnixSystem;
import io.windrow.server.startup.StartupException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * Who runs PostgreSQL, which refuses to run as root.
 *
 * @param prefix the words that go before each command
 * @param userId the owner that the cluster's files need
 */
record Account(List<String> prefix, int userId) {
    private static final int ROOT = 0;
    private static final int NOBODY = 65534;

    static Account choose(Path folder, Programs programs) throws IOException {
        int self = (int) new UnixSystem().getUid();
        if (self != ROOT) {
            return new Account(List.of(), self);
        }
        int owner = (int) Files.getAttribute(folder, "unix:uid");
        // In a user namespace the files stay root's, while the process no longer is.
        List<Account> candidates = owner == ROOT
                ? List.of(new Account(List.of("unshare", "-U"), ROOT), other(NOBODY))
                : List.of(other(owner));
        for (Account account : candidates) {
            List<String> probe =
                    account.command("test", "-x", programs.path("postgres"), "-a", "-e", folder.toString());
            if (Command.run(probe).succeeded()) {
                account.own(folder);
                return account;
            }
        }
        throw new StartupException(
                "PostgreSQL does not run as root, and neither 'unshare -U' nor 'setpriv' gave another user who can reach %s."
                        .formatted(folder),
                "Run Windrow as another user, choose a --windrow.home whose parents every user may enter,"
                        + " or set spring.datasource.url.");
    }

    private static Account other(int userId) {
        return new Account(List.of("setpriv", "--reuid=" + userId, "--regid=" + NOBODY, "--clear-groups"), userId);
    }

    List<String> command(String... words) {
        List<String> command = new ArrayList<>(prefix);
        command.addAll(List.of(words));
        return command;
    }

    /** Hands a file or a whole folder to this account. */
    void own(Path path) throws IOException {
        if ((int) Files.getAttribute(path, "unix:uid") == userId || prefix.isEmpty()) {
            return;
        }
        try (Stream<Path> files = Files.walk(path)) {
            // The folder's own owner changes last, so an interrupted change is repeated at the next start.
            for (Path file : files.skip(1).toList()) {
                Files.setAttribute(file, "unix:uid", userId, LinkOption.NOFOLLOW_LINKS);
            }
        }
        Files.setAttribute(path, "unix:uid", userId);
    }
}
