package io.windrow.server;

import io.windrow.server.backup.BackupCommand;
import io.windrow.server.backup.BackupWords;
import io.windrow.server.settings.WindrowSettings;
import io.windrow.server.startup.Relaunch;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.boot.context.properties.EnableConfigurationProperties;
import org.springframework.scheduling.annotation.EnableScheduling;

@SpringBootApplication(proxyBeanMethods = false)
@EnableConfigurationProperties(WindrowSettings.class)
@EnableScheduling
public class WindrowApplication {
    public static void main(String[] arguments) {
        if (BackupWords.areIn(arguments)) {
            BackupCommand.execute(arguments);
        } else {
            Relaunch.fromCacheIfPossible(WindrowApplication.class);
            SpringApplication.run(WindrowApplication.class, arguments);
        }
    }
}
