<?xml version="1.0" encoding="UTF-8"?>
<collection><source/><document><id>d</id>
<passage><offset>0</offset><sentence><offset>0</offset><text>α-YSZ hit 12 GPa.</text>
<annotation id="1"><infon key="type">Material</infon><location offset="2" length="3"/><text>YSZ</text></annotation>
<annotation id="2"><infon key="type">Value</infon><infon key="suggested">0.5</infon>
<location offset="10" length="2"/><location offset="13" length="3"/><text>12 GPa</text></annotation></sentence></passage>
<relation id="r"><infon key="type">reaches</infon><node refid="1" role="head"/><node refid="2" role="tail"/></relation>
</document></collection>
