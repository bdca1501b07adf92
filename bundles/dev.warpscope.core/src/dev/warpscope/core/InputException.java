package dev.warpscope.core;

/** Input that cannot be used. The message names the cause and is fit to show to the user. */
public class InputException extends Exception {
	private static final long serialVersionUID = 1L;

	public InputException(String message) {
		super(message);
	}

	public InputException(String message, Throwable cause) {
		super(message, cause);
	}
}
