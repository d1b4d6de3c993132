@echo off
rem Opens .gmdesk files with the gmdesk-window.exe given as the argument, for this user only.
if not exist "%~f1" (echo Give the path of gmdesk-window.exe.& exit /b 1)
reg add HKCU\Software\Classes\.gmdesk /ve /d gmdesk.campaign /f
reg add HKCU\Software\Classes\gmdesk.campaign\DefaultIcon /ve /d "%~f1,0" /f
reg add HKCU\Software\Classes\gmdesk.campaign\shell\open\command /ve /d "\"%~f1\" \"%%1\"" /f
