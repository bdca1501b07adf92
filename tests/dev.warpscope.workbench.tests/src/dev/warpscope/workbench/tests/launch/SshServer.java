package dev.warpscope.workbench.tests.launch;

import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;

import dev.warpscope.core.process.Machine;
import dev.warpscope.core.process.ToolResult;
import dev.warpscope.tests.support.Tools;
import dev.warpscope.tests.support.Wait;

/** A real sshd on a free loopback port, with keys and settings of its own that go with the test. */
record SshServer(Process process, Path clientConfig) {
	private static final Path SSHD = Path.of("/usr/sbin/sshd");
	/** An empty folder that an sshd run by root insists on. In a container no service has made it. */
	private static final Path PRIVILEGE_FOLDER = Path.of("/run/sshd");

	/** Skips the test if there is no sshd, or if the system lacks what it needs. */
	static SshServer start(Scratch scratch) throws IOException {
		assumeTrue(Files.isExecutable(SSHD), "needs " + SSHD + ", of the package openssh-server");
		Path folder = Files.createDirectory(scratch.folder().resolve("ssh"));
		for (String key : List.of("host", "user")) {
			Tools.run(List.of("ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", folder.resolve(key).toString()));
		}
		if (Files.isWritable(PRIVILEGE_FOLDER.getParent())) {
			Files.createDirectories(PRIVILEGE_FOLDER);
		}
		int port = freePort();
		Path serverConfig = Files.writeString(folder.resolve("sshd_config"), """
				ListenAddress 127.0.0.1:%2$d
				HostKey "%1$s/host"
				AuthorizedKeysFile "%1$s/user.pub"
				AuthenticationMethods publickey
				PidFile none
				StrictModes no
				UsePAM no
				PermitUserRC no
				SetEnv "PATH=%3$s" "HOME=%1$s"
				""".formatted(folder, port, Tools.toolkit().environment().get("PATH")));
		ToolResult check = Machine.LOCAL.run(List.of(SSHD.toString(), "-t", "-f", serverConfig.toString()),
				Duration.ofMinutes(1));
		assumeTrue(!check.errors().contains("privilege separation"), "sshd cannot run here: " + check.errors());
		Files.writeString(folder.resolve("known_hosts"), "far " + Files.readString(folder.resolve("host.pub")));
		Path clientConfig = Files.writeString(folder.resolve("ssh_config"), """
				HostName 127.0.0.1
				Port %2$d
				HostKeyAlias far
				IdentityFile "%1$s/user"
				IdentitiesOnly yes
				IdentityAgent none
				UserKnownHostsFile "%1$s/known_hosts"
				GlobalKnownHostsFile /dev/null
				BatchMode yes
				""".formatted(folder, port));
		Path log = folder.resolve("log");
		Process process = scratch.start(log, Map.of(), SSHD.toString(), "-D", "-e", "-f", serverConfig.toString());
		Wait.until("sshd to listen", () -> {
			assertTrue(process.isAlive(), Files.readString(log));
			return Files.readString(log).contains("listening");
		});
		return new SshServer(process, clientConfig);
	}

	static int freePort() throws IOException {
		try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
			return socket.getLocalPort();
		}
	}

	String prefix() {
		return "ssh -F \"" + clientConfig + "\" far";
	}

	/** All that runs on the far side. */
	List<ProcessHandle> farSide() {
		return process.descendants().toList();
	}
}
