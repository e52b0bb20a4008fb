@echo off
rem Runs whatif with the JDK in JAVA_HOME, or else the one on the PATH. WHATIF_OPTS holds options for whatif's own JVM.
rem Late expansion keeps a value's special characters, as in a list of hosts between bars, from being read as commands.
setlocal EnableDelayedExpansion

rem These are meant for the profiled program, which gets each WHATIF_USER_ variable back under its plain name.
if defined JAVA_TOOL_OPTIONS set "WHATIF_USER_JAVA_TOOL_OPTIONS=!JAVA_TOOL_OPTIONS!"
if defined JDK_JAVA_OPTIONS set "WHATIF_USER_JDK_JAVA_OPTIONS=!JDK_JAVA_OPTIONS!"
if defined _JAVA_OPTIONS set "WHATIF_USER__JAVA_OPTIONS=!_JAVA_OPTIONS!"
set "JAVA_TOOL_OPTIONS="
set "JDK_JAVA_OPTIONS="
set "_JAVA_OPTIONS="

rem From here on it would eat the exclamation marks in paths and arguments.
setlocal DisableDelayedExpansion
set "WHATIF_JAVA=java"
if defined JAVA_HOME set "WHATIF_JAVA=%JAVA_HOME:"=%\bin\java"
"%WHATIF_JAVA%" -XX:TieredStopAtLevel=1 -XX:+UseSerialGC -XX:-UsePerfData -Xlog:disable %WHATIF_OPTS% -jar "%~dp0..\lib\whatif.jar" %*
exit /b %ERRORLEVEL%
