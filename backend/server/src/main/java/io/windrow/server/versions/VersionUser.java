package io.windrow.server.versions;

import java.util.Optional;
import java.util.UUID;

/** Implemented by a feature whose objects, such as runs, keep a version from being deleted or expiring. */
public interface VersionUser {
    /** One of the things that use the version, in words such as "run 'grasp-07'". */
    Optional<String> userOf(UUID version);
}
