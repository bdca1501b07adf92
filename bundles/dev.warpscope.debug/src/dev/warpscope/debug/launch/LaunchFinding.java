package dev.warpscope.debug.launch;

import dev.warpscope.core.finding.FindingId;

/** What can go wrong with the way to the program, rather than in it. */
enum LaunchFinding implements FindingId {
	CONNECTION_LOST
}
