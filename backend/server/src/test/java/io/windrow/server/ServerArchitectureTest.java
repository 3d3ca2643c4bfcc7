package io.windrow.server;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.base.DescribedPredicate;
import com.tngtech.archunit.core.domain.JavaAccess;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import io.windrow.engine.version.Engine;
import io.windrow.server.versions.Versions;
import java.nio.file.Path;
import java.util.Set;
import org.junit.jupiter.api.Test;

class ServerArchitectureTest {
    private static final Path SOURCES = Path.of("src/main/java");
    private static final JavaClasses SERVER = new ClassFileImporter()
            .importUrl(WindrowApplication.class
                    .getProtectionDomain()
                    .getCodeSource()
                    .getLocation());

    @Test
    void featuresFormNoCycle() {
        slices().matching("io.windrow.server.(*)..").should().beFreeOfCycles().check(SERVER);
    }

    @Test
    void everyPackageSaysWhatItIsFor() {
        assertThat(SERVER.stream().map(JavaClass::getPackageName).distinct())
                .isNotEmpty()
                .allSatisfy(name -> assertThat(
                                SOURCES.resolve(name.replace('.', '/')).resolve("package-info.java"))
                        .content()
                        .startsWith("/**"));
    }

    @Test
    void onlyTheConfigurationAsksTheEngineForItsServices() {
        noClasses()
                .that()
                .resideOutsideOfPackage("io.windrow.server.engine")
                .should()
                .accessTargetWhere(DescribedPredicate.describe(
                        "a getter of Engine returns a service", ServerArchitectureTest::getsAService))
                .check(SERVER);
    }

    /** {@code Versions} refuses to open one inside a transaction, and {@code LockOrderTest} relies on its being the only way. */
    @Test
    void versionsAreOpenedOnlyThroughVersions() {
        noClasses()
                .that()
                .resideOutsideOfPackage("io.windrow.server.engine")
                .and()
                .doNotBelongToAnyOf(Versions.class)
                .should()
                .accessTargetWhere(DescribedPredicate.describe(
                        "it is Engine.open",
                        access -> access.getTargetOwner().isEquivalentTo(Engine.class)
                                && access.getName().equals("open")))
                .check(SERVER);
    }

    @Test
    void onlyTheJobQueueAndBackupsUseJdbc() {
        noClasses()
                .that()
                .resideOutsideOfPackages("..server.backup", "..server.postgres")
                .and()
                .haveNameNotMatching(".*\\.JobStore")
                .should()
                .dependOnClassesThat()
                .resideInAPackage("org.springframework.jdbc..")
                .check(SERVER);
    }

    private static boolean getsAService(JavaAccess<?> access) {
        return access.getTargetOwner().isEquivalentTo(Engine.class)
                && Set.of("columns", "writer", "preview", "readAhead", "statistics", "quality", "search", "pictures")
                        .contains(access.getName());
    }
}
