package dev.warpscope.cli;

import java.util.List;
import java.util.Locale;
import java.util.function.Function;

import com.google.gson.GsonBuilder;
import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonPrimitive;

import dev.warpscope.core.finding.Finding;
import dev.warpscope.core.model.Dim3;
import dev.warpscope.core.model.SourceLocation;

/** A result as one JSON object. Fields that do not apply are left out. */
final class JsonOutput {
	private JsonOutput() {
	}

	static String of(Command.Result result) {
		JsonObject root = new JsonObject();
		root.add("findings", array(result.findings(), JsonOutput::finding));
		addUnlessEmpty(root, "facts", array(result.facts(), JsonPrimitive::new));
		return print(root);
	}

	static String failure(String problem) {
		JsonObject root = new JsonObject();
		root.add("findings", new JsonArray());
		root.addProperty("error", problem);
		return print(root);
	}

	private static JsonObject finding(Finding finding) {
		JsonObject json = new JsonObject();
		json.addProperty("id", finding.id().id());
		json.addProperty("severity", finding.severity().name().toLowerCase(Locale.ROOT));
		json.addProperty("certainty", finding.certainty().name().toLowerCase(Locale.ROOT));
		json.addProperty("message", finding.message());
		finding.location().ifPresent(location -> addLocation(json, location));
		finding.block().ifPresent(block -> json.add("block", coordinates(block)));
		finding.thread().ifPresent(thread -> json.add("thread", coordinates(thread)));
		finding.gpu().ifPresent(gpu -> json.addProperty("gpu", gpu));
		addUnlessEmpty(json, "related", array(finding.related(), JsonOutput::related));
		addUnlessEmpty(json, "evidence", array(finding.evidence(), JsonPrimitive::new));
		addUnlessEmpty(json, "fixes", array(finding.fixes(), fix -> new JsonPrimitive(TextOutput.advice(fix))));
		return json;
	}

	private static JsonObject related(Finding.Related related) {
		JsonObject json = new JsonObject();
		addLocation(json, related.location());
		json.addProperty("role", related.role());
		return json;
	}

	private static void addLocation(JsonObject json, SourceLocation location) {
		json.addProperty("file", location.fileName());
		if (location.line() > 0) {
			json.addProperty("line", location.line());
		}
		if (!location.path().equals(location.fileName())) {
			json.addProperty("path", location.path());
		}
	}

	private static JsonArray coordinates(Dim3 index) {
		JsonArray json = new JsonArray();
		json.add(index.x());
		json.add(index.y());
		json.add(index.z());
		return json;
	}

	private static <T> JsonArray array(List<T> items, Function<T, JsonElement> convert) {
		JsonArray json = new JsonArray();
		items.stream().map(convert).forEach(json::add);
		return json;
	}

	private static void addUnlessEmpty(JsonObject json, String name, JsonArray items) {
		if (items.size() > 0) {
			json.add(name, items);
		}
	}

	private static String print(JsonObject root) {
		return new GsonBuilder().disableHtmlEscaping().create().toJson(root);
	}
}
