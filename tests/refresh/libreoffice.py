"""LibreOffice as the student's editor, and as a second judge of tracked changes."""

import subprocess

_MACRO = """<?xml version="1.0" encoding="UTF-8"?>
<script:module xmlns:script="http://openoffice.org/2000/script" script:name="Module1"
 script:language="StarBasic">
Sub Resave(source, command, target)
  Dim options(0) As New com.sun.star.beans.PropertyValue
  options(0).Name = "Hidden" : options(0).Value = True
  document = StarDesktop.loadComponentFromURL(source, "_blank", 0, options())
  dispatcher = createUnoService("com.sun.star.frame.DispatchHelper")
  If command &lt;&gt; "save" Then
    dispatcher.executeDispatch(document.CurrentController.Frame, command, "", 0, Array())
  End If
  options(0).Name = "FilterName" : options(0).Value = "MS Word 2007 XML"
  document.storeToURL(target, options())
  document.close(True)
End Sub
</script:module>
"""
_COMMANDS = {
    "save": "save",
    "accept": ".uno:AcceptAllTrackedChanges",
    "reject": ".uno:RejectAllTrackedChanges",
}


class LibreOffice:
    def __init__(self, soffice, profile):
        self._command = [soffice, f"-env:UserInstallation={profile.as_uri()}", "--headless"]
        self._run("--terminate_after_init")
        (profile / "user/basic/Standard/Module1.xba").write_text(_MACRO, encoding="utf-8")

    def resave(self, path, *actions):
        """Opens the file once for each action, and returns the files saved after it."""
        saved = [path.with_stem(f"{path.stem}-{action}") for action in actions]
        self._run(
            *(
                f'macro:///Standard.Module1.Resave("{path.as_uri()}","{_COMMANDS[action]}",'
                f'"{target.as_uri()}")'
                for action, target in zip(actions, saved, strict=True)
            )
        )
        return saved

    def _run(self, *arguments):
        subprocess.run([*self._command, *arguments], check=True, capture_output=True, timeout=180)
