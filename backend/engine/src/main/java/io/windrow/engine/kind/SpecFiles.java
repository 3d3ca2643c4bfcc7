package io.windrow.engine.kind;

import java.util.Optional;

/** Files that are part of a spec, such as a tokenizer. Each is stored once, under the digest of its bytes. */
public interface SpecFiles {
    String PREFIX = "sha256:";

    /** For an engine that has nowhere to keep them. */
    SpecFiles NONE = reference -> Optional.empty();

    Optional<byte[]> load(String reference);

    /** Stores a source's only file, or the one with this name, and gives its reference. It is empty if nothing can be stored here. */
    default Optional<String> store(String source, String nameInFolder) {
        return Optional.empty();
    }
}
