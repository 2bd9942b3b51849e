package browser

// Both kinds of WebDriver spell input alike.

func actions(device string, steps ...object) object {
	return object{"actions": []object{{"type": device, "id": device, "actions": steps}}}
}

func mouseActions(at point, down bool) object {
	if down {
		return actions("pointer", object{"type": "pointerMove", "x": at.X, "y": at.Y}, object{"type": "pointerDown", "button": 0})
	}
	return actions("pointer", object{"type": "pointerUp", "button": 0})
}

func keyActions(key string) object {
	if named, ok := namedKeys[key]; ok {
		key = named.webDriver
	}
	return actions("key", object{"type": "keyDown", "value": key}, object{"type": "keyUp", "value": key})
}
