package io.windrow.server.versions;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.windrow.engine.version.Draft;
import io.windrow.engine.version.Engine;
import io.windrow.server.DatasetTestBase;
import org.junit.jupiter.api.Test;
import org.springframework.transaction.support.TransactionTemplate;

/** Opening a version waits on locks of this process, so it must not happen while a database lock is held. */
class LockOrderTest extends DatasetTestBase {
    private final Versions versions = bean(Versions.class);

    private void assertRefusedUnderALock(String version, Runnable work) {
        assertThatThrownBy(() -> bean(TransactionTemplate.class).executeWithoutResult(status -> {
                    versions.hold(version);
                    work.run();
                }))
                .isInstanceOf(IllegalStateException.class)
                .hasMessageEndingWith("must come before the transaction");
    }

    @Test
    void versionIsNotOpenedUnderADatabaseLockEvenFromTheCache() {
        String version = defineAndPin("");

        assertRefusedUnderALock(version, () -> versions.open(version));
        assertThat(versions.open(version)).isSameAs(versions.open(version));
        assertRefusedUnderALock(version, () -> versions.open(version));
    }

    @Test
    void previewIsNotIndexedUnderADatabaseLock() {
        Draft draft = bean(Engine.class).draft("windows", spec(""));

        assertRefusedUnderALock(defineAndPin(""), () -> versions.preview(draft));
    }
}
