package dev.warpscope.debug.settings;

import org.eclipse.core.runtime.Platform;
import org.eclipse.core.runtime.preferences.InstanceScope;

/** The workspace's preferences for CUDA debugging. Keys and defaults never change. */
public final class Preferences {
	/** The preference node. */
	public static final String NODE = "dev.warpscope.debug";
	/** The key of the debugger or its toolkit's folder; blank to find one. */
	public static final String TOOLKIT = "toolkit";

	/** The preferences that are on or off. */
	public enum Flag {
		/** Step Into passes over code in toolkit headers. */
		SKIP_TOOLKIT("skipToolkitHeaders", true),
		/** The Debug view shows every frame under its raw name. */
		RAW_FRAMES("rawFrames", false),
		/** The user is asked before a launch for which the checks found problems. */
		CONFIRM_PROBLEMS("confirmProblems", true),
		/** The user is asked before a resume that would end the program. */
		CONFIRM_FATAL_RESUME("confirmFatalResume", true);

		private final String key;
		private final boolean fallback;

		Flag(String key, boolean fallback) {
			this.key = key;
			this.fallback = fallback;
		}

		public String key() {
			return key;
		}

		public boolean isOnByDefault() {
			return fallback;
		}

		public boolean isOn() {
			return Platform.getPreferencesService().getBoolean(NODE, key, fallback, null);
		}

		public void set(boolean on) {
			InstanceScope.INSTANCE.getNode(NODE).putBoolean(key, on);
		}
	}

	/** The time limits, in seconds. */
	public enum Limit {
		/** How long the debugger may stay silent over an ordinary command before it counts as hung. */
		ANSWER("answerSeconds", 120),
		/** How long a step on a GPU, or in code without lines, may take before it is interrupted. */
		STEP("stepSeconds", 30);

		private final String key;
		private final int fallback;

		Limit(String key, int fallback) {
			this.key = key;
			this.fallback = fallback;
		}

		public String key() {
			return key;
		}

		public int defaultSeconds() {
			return fallback;
		}

		public int seconds() {
			return Math.max(1, Platform.getPreferencesService().getInt(NODE, key, fallback, null));
		}
	}

	private Preferences() {
	}

	/** The value of {@link #TOOLKIT}. */
	public static String toolkit() {
		return Platform.getPreferencesService().getString(NODE, TOOLKIT, "", null);
	}
}
